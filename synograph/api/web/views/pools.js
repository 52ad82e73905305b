// The properties that are mined as one, and those that seem to mean the same.

import { ask, MAX_PAGE_SIZE } from "../api.js";
import { everyProperty } from "../catalogue.js";
import { decide, decisionButton, forCurators } from "../deciding.js";
import { button, decimal, fill, h, plural, table, verbatim } from "../dom.js";
import { failure, redraw } from "../drawing.js";
import { toProperty } from "../links.js";
import { complain } from "../notices.js";

const DECISIONS = `{ decisions(search: "pool", first: ${MAX_PAGE_SIZE}) { nodes { id kind summary property time } } }`;
const ALIKE = "{ alikeProperties { score properties { iri name triples commonestValues(first: 3) { text } } } }";

export async function poolsView(_, signal) {
  const [all, { decisions }] = await Promise.all([everyProperty(), ask(DECISIONS)]);
  const poolings = decisions.nodes.filter(({ kind }) => kind === "POOL");
  const rows = all.filter(({ iri, pool }) => pool[0]?.iri === iri).map(({ pool }) => poolRow(pool, poolings));
  addEventListener("built", redraw, { signal });
  return [
    h("div.heading", h("div", h("h1", "Pools"), h("p.quiet", "Pooled properties are mined as one, and share their synsets and decisions."))),
    h(
      "div.stack",
      h("section.card", h("header", h("h2", plural(rows.length, "pool"))), h("table", h("tbody", rows)), anyTwo(all)),
      h("section.card", h("header", h("h2", "Alike properties")), suggestions()),
    ),
  ];
}

function poolRow(pool, poolings) {
  const own = poolings.filter(({ property }) => pool.some(({ iri }) => iri === property));
  const undo = ({ id, time, summary }) => decisionButton(own.length > 1 ? `Undo: ${summary}` : "Undo", "undo", { id, madeAt: time });
  const link = ({ iri, name, triples }) => h("li", h("a", { href: toProperty(iri), title: iri }, verbatim(name)), h("small", ` ${plural(triples, "fact")}`));
  return h("tr", h("td", h("ul.fellows", pool.map(link))), h("td.actions", own.map(undo)));
}

function anyTwo(all) {
  const menu = (ariaLabel) =>
    h("select", { ariaLabel, required: true }, h("option", { value: "" }, ariaLabel), all.map(({ iri, name }) => h("option", { value: iri, title: iri }, name)));
  const menus = [menu("A property"), menu("Another property")];
  const onsubmit = (event) => {
    event.preventDefault();
    decide("pool", { properties: menus.map(({ value }) => value) });
  };
  return forCurators(h("form.inline.foot", { onsubmit }, menus, h("button", "Pool these two")));
}

/** The first comparison takes a while, so the rest of the view does not wait for it. */
function suggestions() {
  const place = h("div");
  async function load() {
    fill(place, h("p.empty", h("progress"), " Comparing the properties…"));
    const found = (await ask(ALIKE)).alikeProperties;
    const listed = table(["Untick any that means something else", "#Score", ""], h("tbody", found.map(alikeRow)));
    fill(place, found.length ? listed : h("p.empty", "No other properties seem to mean the same."));
  }
  const attempt = () => load().catch((error) => fill(place, failure(error, attempt)));
  attempt();
  return place;
}

function alikeRow({ score, properties }) {
  const boxes = properties.map(({ iri }) => forCurators(h("input", { type: "checkbox", checked: true, value: iri })));
  const lines = properties.map(({ iri, name, triples, commonestValues }, place) =>
    h(
      "label.alike",
      { title: iri },
      boxes[place],
      h("span.name", verbatim(name)),
      h("small", `${plural(triples, "fact")}: `, verbatim(commonestValues.map(({ text }) => text.slice(0, 40)).join(" · "))),
    ));
  function pool() {
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    return ticked.length > 1 ? decide("pool", { properties: ticked }) : complain("Tick two or more properties.");
  }
  return h("tr", h("td", lines), h("td.number", decimal(score)), h("td.actions", forCurators(button("Pool", pool))));
}
