// One entity, with all its values.

import { ask, PAGE_INFO } from "../api.js";
import { h, paged, plural, table, verbatim } from "../dom.js";
import { toEntity, toProperty, toSynset } from "../links.js";

const ENTITY = `query ($iri: String!, $after: String) {
  entity(iri: $iri) {
    iri name
    values(first: 200, after: $after) {
      ${PAGE_INFO} nodes { text iri language property { iri name } synset { id label parts { id label } } }
    }
  }
}`;

export async function entityView(iri) {
  const fetchEntity = async (after) => (await ask(ENTITY, { iri, after })).entity;
  const entity = await fetchEntity();
  if (!entity) return h("p.empty", "No fact is about that entity.");
  const body = h("tbody");
  const more = paged(body, entity.values, async (after) => (await fetchEntity(after)).values, valueRow);
  const about = h("p.quiet", plural(entity.values.totalCount, "fact"), entity.iri !== entity.name && [" · ", verbatim(entity.iri)]);
  return [h("div.heading", h("div", h("h1", verbatim(entity.name)), about)), h("div.card", table(["Property", "Value", "Synset"], body), more)];
}

function valueRow({ text, iri, language, property, synset }) {
  const link = ({ id, label }) => h("a", { href: toSynset(id) }, verbatim(label));
  const parts = synset?.parts.length > 0 && h("small", " lists ", synset.parts.map((each, place) => [place > 0 && ", ", link(each)]));
  return h(
    "tr",
    h("td", h("a", { href: toProperty(property.iri), title: property.iri }, verbatim(property.name))),
    h("td.value", { title: iri ?? language ?? "" }, iri ? h("a", { href: toEntity(iri) }, verbatim(text)) : verbatim(text)),
    h("td", synset ? [link(synset), parts] : h("span.quiet", "none")),
  );
}
