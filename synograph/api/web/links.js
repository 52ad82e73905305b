// The addresses of the views.

const address = (view, name) => `#/${view}/${encodeURIComponent(name)}`;

export const toProperty = (iri) => address("property", iri);
export const toReview = (iri) => address("review", iri);
export const toDecisions = (iri) => address("decisions", iri);
export const toSynset = (id) => address("synset", id);
export const toEntity = (iri) => address("entity", iri);
export const toExplore = (ids) => `#/explore/${ids.join(",")}`;
export const TO_POOLS = "#/pools";

export const localName = (iri) => iri.split(/[/#]/).findLast(Boolean) ?? iri;
