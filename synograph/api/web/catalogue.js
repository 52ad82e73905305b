// All of the store's properties.

import { ask, MAX_PAGE_SIZE, PAGE_INFO } from "./api.js";

const PROPERTIES = `query ($after: String) {
  properties(first: ${MAX_PAGE_SIZE}, after: $after) {
    ${PAGE_INFO} nodes { iri name categorical reason triples values synsetCount pool(first: 1) { iri } }
  }
}`;

/** The largest first. Each has its `pool`: all of it with the leader first, or else nothing. */
export async function everyProperty() {
  const all = [];
  for (let after, more = true; more; ) {
    const { nodes, pageInfo } = (await ask(PROPERTIES, { after })).properties;
    all.push(...nodes);
    ({ endCursor: after, hasNextPage: more } = pageInfo);
  }
  all.sort((a, b) => b.triples - a.triples);
  for (const [leader, pool] of Map.groupBy(all, (each) => each.pool[0]?.iri)) {
    pool.sort((a, b) => (b.iri === leader) - (a.iri === leader));
    for (const each of pool) each.pool = leader ? pool : [];
  }
  return all;
}
