// Elements are built here and never parsed, so a value is always text.

/** `h("a.link", { href }, "text")`. Null and false children are left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  const properties = content[0]?.constructor === Object ? content.shift() : {};
  return fill(Object.assign(element, properties), content);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each != null && each !== false));
  return element;
}

export const number = (count) => count.toLocaleString("en");
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const percent = (share) => `${Math.round(share * 100)}%`;
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** As the commands print a confidence. Only an eighth is exactly a tie, and goes to the even digit. */
export const decimal = (share) =>
  Number.isInteger(share * 8)
    ? share.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingMode: "halfEven" })
    : share.toFixed(2);

/** A text from the graph, with its spaces, and in its own direction. */
export const verbatim = (text) => (text.trim() ? h("bdi", text) : h("i.quiet", "blank"));

export const chips = (texts) => texts.map((text) => h("span.chip", text));

/** Acts once: not on the second click of a double click, nor again before `act` has ended. */
export function button(label, act, title = "") {
  const element = h("button", { type: "button", title }, label);
  element.onclick = (event) => {
    if (event.detail < 2) whileBusy(element, act);
  };
  return element;
}

async function whileBusy(element, act) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await act();
  } finally {
    element.ariaBusy = null;
  }
}

/** `options` has a label for each value. */
export function choice(label, options, value, choose) {
  const items = Object.entries(options).map(([each, text]) => h("option", { value: each, selected: each === value }, text));
  return h("select", { ariaLabel: label, onchange: (event) => choose(event.target.value) }, items);
}

export function bar(share) {
  const filled = h("span");
  filled.style.width = `${share * 100}%`;
  return h("span.bar", filled);
}

/** A header that starts with # stands over numbers. */
export function table(headers, body) {
  const cells = headers.map((text) => (text[0] === "#" ? h("th.number", text.slice(1)) : h("th", text)));
  return h("table", h("thead", h("tr", cells)), body);
}

/** The unit shows on a phone, where a table has no headers. */
export function countCell(count, unit) {
  const cell = h("td.number", number(count));
  cell.dataset.unit = count === 1 ? unit.slice(0, -1) : unit;
  return cell;
}

export function textForm(label, action, submit, value = "") {
  const input = h("input", { ariaLabel: label, placeholder: label, value, required: true, maxLength: 300 });
  const onsubmit = (event) => {
    event.preventDefault();
    whileBusy(event.target, () => submit(input.value));
  };
  return h("form.inline", { onsubmit }, input, h("button", action));
}

/** Fills `list` with the first page of a connection, and returns a button that adds the next. */
export function paged(list, first, fetchAfter, render) {
  let cursor;
  const more = button("Show more", async () => add(await fetchAfter(cursor)));
  function add({ nodes, pageInfo }) {
    list.append(...nodes.map(render));
    cursor = pageInfo.endCursor;
    more.hidden = !pageInfo.hasNextPage;
  }
  more.classList.add("more");
  add(first);
  return more;
}

/** The same, for items that are in hand. */
export function pagedList(list, items, size, render) {
  const page = (start) => ({ nodes: items.slice(start, start + size), pageInfo: { endCursor: start + size, hasNextPage: start + size < items.length } });
  return paged(list, page(0), page, render);
}

export const isTyping = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input:not([type=checkbox]), select, textarea");
