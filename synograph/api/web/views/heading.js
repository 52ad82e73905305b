// What stands above each view of one property.

import { ask } from "../api.js";
import { h, plural, verbatim } from "../dom.js";
import { TO_POOLS, toDecisions, toProperty, toReview } from "../links.js";
import { COMMONEST, distribution } from "../plot.js";

const PROPERTY = `query ($iri: String!) {
  property(name: $iri) { iri name triples values synsetCount pool(first: 200) { iri name triples } ${COMMONEST} }
}`;
const TABS = { Synsets: toProperty, Review: toReview, Decisions: toDecisions };

export async function propertyHeading(iri, currentTab) {
  const { property } = await ask(PROPERTY, { iri });
  if (!property) throw new Error("The store has no such property.");
  const synsets = plural(property.synsetCount, "synset");
  const sizes = [plural(property.triples, "fact"), plural(property.values, "value"), ...(property.pool.length ? [] : [synsets])];
  const tabs = Object.entries(TABS).map(([name, address]) =>
    h("a", { href: address(iri), ariaCurrent: name === currentTab ? "page" : null }, name));
  return h(
    "div.heading",
    h("div", h("h1", { title: property.iri }, verbatim(property.name)), h("p.quiet", sizes.join(" · ")), property.pool.length > 0 && poolNote(property, synsets)),
    distribution(property),
    h("nav.tabs", { ariaLabel: "This property" }, tabs),
  );
}

function poolNote({ iri, pool }, synsets) {
  const others = pool.filter((each) => each.iri !== iri).map(({ name }) => name);
  const facts = plural(pool.reduce((sum, { triples }) => sum + triples, 0), "fact");
  return h("p.quiet", h("a", { href: TO_POOLS }, "Pooled"), " with ", verbatim(others.join(", ")), `: ${facts} and ${synsets} in all`);
}
