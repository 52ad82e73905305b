// Faceted search: pick synsets, and see the entities that have them and what else those have.

import { ask, PAGE_INFO } from "../api.js";
import { everyProperty } from "../catalogue.js";
import { bar, button, h, number, paged, plural, table, verbatim } from "../dom.js";
import { toEntity, toExplore, toProperty } from "../links.js";
import { searchBox } from "../search.js";

const MOST_PROPERTIES = 40; // each takes one of a query's aliases
const SHOWN_SYNSETS = 6;
const SHOWN_VALUES = 8;

const PICK = "query ($id: ID!) { synset(id: $id) { id label property { iri name } } }";
const VALUES = "nodes { text property { iri name } }";

/** The values of the picked properties are asked for apart, so that none is cut off. */
const entitiesQuery = (picked) => `query ($where: [Filter!]!, $after: String, ${picked.map((_, n) => `$p${n}: String`)}) {
  entities(where: $where, first: 25, after: $after) {
    ${PAGE_INFO}
    nodes {
      iri name values(first: ${SHOWN_VALUES}) { totalCount ${VALUES} }
      ${picked.map((_, n) => `p${n}: values(property: $p${n}) { ${VALUES} }`)}
    }
  }
}`;

const address = (picks) => toExplore(picks.map(({ id }) => id));
const without = (picks, id) => picks.filter((pick) => pick.id !== id);
const add = (picks, synset) => [...without(picks, synset.id), synset];

/** An entity needs one of the picks of each property. */
const filters = (picks) =>
  [...Map.groupBy(picks, (pick) => pick.property.iri).values()].map((own) => ({ anyOf: own.map(({ id }) => id) }));

/** The address holds the ids of the picked synsets. */
export async function exploreView(ids) {
  const asked = [...new Set(ids.split(",").filter(Boolean))];
  const [all, ...found] = await Promise.all([everyProperty(), ...asked.map((id) => ask(PICK, { id }))]);
  const properties = all.filter(({ iri, synsetCount, pool }) => synsetCount && (pool[0]?.iri ?? iri) === iri);
  if (!properties.length) return h("p.empty", "No property has been mined.");
  const picks = found.map(({ synset }) => synset).filter(Boolean);
  if (picks.length < asked.length) return unknownPicks(asked.length - picks.length, picks);
  const picked = [...new Set(picks.map(({ property }) => property.iri))];
  const given = { where: filters(picks), ...Object.fromEntries(picked.map((iri, n) => [`p${n}`, iri])) };
  const fetchEntities = async (after) => (await ask(entitiesQuery(picked), { ...given, after })).entities;
  const [facets, entities] = await Promise.all([fetchFacets(properties, picks), fetchEntities()]);

  const body = h("tbody");
  const more = paged(body, entities, fetchEntities, entityRow);
  const total = entities.totalCount === 1 ? "1 entity" : `${number(entities.totalCount)} entities`;
  const drop = ({ id, label, property }) =>
    button([verbatim(`${property.name}: ${label}`), " ×"], () => (location.hash = address(without(picks, id))), "Remove");
  return [
    h(
      "div.heading",
      h("div", h("h1", "Explore"), h("p.quiet", picks.length ? `${total} with ${plural(picks.length, "pick")}` : total)),
      h("div.fellows", picks.map(drop)),
      searchBox("Pick a value", null, (synset) => (location.hash = address(add(picks, synset)))),
    ),
    h(
      "div.columns",
      h("nav.card.scrolling.facets", { ariaLabel: "Facets" }, facets.map((each) => facetList(each, picks))),
      h("div.card", entities.totalCount ? [table(["Entity", "Values"], body), more] : h("p.empty", "No entity has all of these.")),
    ),
  ];
}

/** Without them the list would be longer than the one that was shared. */
function unknownPicks(count, known) {
  const going = known.length ? `Go on with the other ${plural(known.length, "pick")}` : "Start afresh";
  const text = `This address has ${plural(count, "pick")} that the store does not know. It may have been cut short.`;
  return h("div.empty", h("p", text), button(going, () => (location.hash = address(known))));
}

/** A property's own picks do not narrow its counts, so that one more can be added beside them. */
async function fetchFacets(properties, picks) {
  const isPicked = ({ iri }) => picks.some((pick) => pick.property.iri === iri);
  const shown = [...properties.filter(isPicked), ...properties.filter((each) => !isPicked(each))].slice(0, MOST_PROPERTIES);
  const variables = Object.fromEntries(shown.flatMap(({ iri }, n) => [
    [`p${n}`, iri],
    [`w${n}`, filters(picks.filter((pick) => pick.property.iri !== iri))],
  ]));
  const answer = await ask(
    `query (${shown.map((_, n) => `$p${n}: String!, $w${n}: [Filter!]`)}) {
      ${shown.map((_, n) => `f${n}: facets(property: $p${n}, where: $w${n}, first: ${SHOWN_SYNSETS}) { count synset { id label } }`)}
    }`,
    variables,
  );
  return shown.map((property, n) => ({ property, facets: answer[`f${n}`] })).filter(({ facets }) => facets.length);
}

function facetList({ property, facets }, picks) {
  const entry = ({ synset, count }) => {
    const isPicked = picks.some(({ id }) => id === synset.id);
    const link = { href: address(isPicked ? without(picks, synset.id) : add(picks, synset)), ariaCurrent: isPicked ? "true" : null };
    const content = [h("span.label", verbatim(synset.label)), h("small"), h("span.number", number(count)), bar(count / facets[0].count)];
    return h("div.item", h("a.entry", link, content));
  };
  return h("section", h("header", h("h3", h("a", { href: toProperty(property.iri) }, verbatim(property.name)))), facets.map(entry));
}

function entityRow({ iri, name, values, ...picked }) {
  const first = Object.values(picked).flatMap(({ nodes }) => nodes);
  const shown = [...first, ...values.nodes.filter(({ property }) => !first.some((each) => each.property.iri === property.iri))];
  const chip = (value) => h(first.includes(value) ? "span.chip.decided" : "span.chip", verbatim(shortened(value.text)));
  const groups = [...Map.groupBy(shown, ({ property }) => property.iri).values()].map((own) =>
    h("span.group", h("small", verbatim(own[0].property.name)), " ", own.map(chip)));
  const more = values.totalCount > shown.length && h("a", { href: toEntity(iri) }, `and ${number(values.totalCount - shown.length)} more`);
  return h("tr", h("td", h("a.name", { href: toEntity(iri), title: iri }, verbatim(name))), h("td", groups, more));
}

const shortened = (text) => (text.length > 60 ? `${text.slice(0, 59)}…` : text);
