// Every property, the mined ones first.

import { ask } from "../api.js";
import { everyProperty } from "../catalogue.js";
import { decisionButton } from "../deciding.js";
import { countCell, fill, h, number, pagedList, table, verbatim } from "../dom.js";
import { redraw } from "../drawing.js";
import { TO_POOLS, toProperty, toReview } from "../links.js";
import { recall, remember } from "../memory.js";
import { COMMONEST, distribution } from "../plot.js";

const PLOT = `query ($iri: String!) { property(name: $iri) { triples values ${COMMONEST} } }`;
const ROWS_AT_ONCE = 200;

export async function propertiesView(_, signal) {
  const all = await everyProperty();
  if (!all.length) return h("p.empty", "The store has no facts yet. `synograph build FILE` loads some.");
  all.sort((a, b) => Boolean(b.synsetCount) - Boolean(a.synsetCount));

  // A plot has the server sort all of a property's values, so only those in sight are fetched.
  const inSight = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      inSight.unobserve(target);
      ask(PLOT, { iri: target.iri }).then(({ property }) => fill(target, distribution(property)));
    }
  });
  signal.addEventListener("abort", () => inSight.disconnect());

  const listing = h("div.card");
  function list(filter) {
    const matching = all.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
    const body = h("tbody");
    const more = pagedList(body, matching, ROWS_AT_ONCE, (each) => row(each, inSight));
    const headers = ["Property", "Commonest values", "#Facts", "#Values", "#Synsets", "Categorical", ""];
    fill(listing, table(headers, body), more);
  }
  const value = recall("property filter", "");
  list(value.trim());
  addEventListener("built", redraw, { signal });

  const mined = all.filter(({ synsetCount }) => synsetCount).length;
  const oninput = (event) => list(remember("property filter", event.target.value).trim());
  return [
    h(
      "div.heading",
      h("div", h("h1", "Properties"), h("p.quiet", `${number(mined)} of ${number(all.length)} are mined`)),
      h("input", { type: "search", placeholder: "Filter by name", ariaLabel: "Filter by name", value, oninput }),
    ),
    listing,
  ];
}

function row({ iri, name, categorical, reason, triples, values, synsetCount, pool }, inSight) {
  const plot = h("td.plotted", { iri });
  inSight.observe(plot);
  const pooled = h("a.chip", { href: TO_POOLS, title: pool.map((each) => each.name).join(", ") }, "pooled");
  const mark = { property: iri, categorical: !categorical };
  return h(
    "tr",
    h("td", h(synsetCount ? "a.name" : "span", { href: toProperty(iri), title: iri }, verbatim(name)), pool.length > 0 && [" ", pooled]),
    plot,
    countCell(triples, "facts"),
    countCell(values, "values"),
    synsetCount ? countCell(synsetCount, "synsets") : h("td"),
    h("td.quiet", { title: reason }, categorical ? "yes" : `no: ${reason}`),
    h(
      "td.actions",
      synsetCount > 0 && h("a", { href: toReview(iri) }, "Review"),
      decisionButton(categorical ? "Mark not categorical" : "Mark categorical", "mark", mark),
    ),
  );
}
