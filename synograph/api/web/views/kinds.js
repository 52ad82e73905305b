// What the open synset is a kind of, and its own kinds.

import { decide, decisionButton, forCurators } from "../deciding.js";
import { button, decimal, fill, h, number, verbatim } from "../dom.js";
import { toSynset } from "../links.js";
import { searchBox } from "../search.js";

export const KINDS = "kinds { probability reason of { id label } } narrowerCount narrower(first: 12) { id label }";

export function kindLines({ id, kinds, narrower, narrowerCount, property }) {
  const pair = (narrow, broad) => ({ narrow, broad, property: property.iri });
  const above = kinds.filter(({ of }) => of).map(({ of, reason, probability }) =>
    chip(of, `${reason}, ${decimal(probability)}`, `Not a kind of ${of.label}`, pair(id, of.id)));
  const below = narrower.map((each) => chip(each, "", `${each.label} is not a kind of it`, pair(each.id, id)));

  const add = forCurators(button("Add a broader synset", () => {
    const search = searchBox("Find the broader synset", property.iri, (broad) => decide("broader", pair(id, broad.id)));
    fill(line, h("span.quiet", "A kind of"), above, search).querySelector("input").focus();
  }));
  const line = h("div.relation.broader", h("span.quiet", above.length ? "A kind of" : "Not a kind of another"), above, add);
  const rest = narrowerCount > below.length && h("span.quiet", `and ${number(narrowerCount - below.length)} more in the tree`);
  return [line, below.length > 0 && h("div.relation.narrower", h("span.quiet", "Its kinds"), below, rest)];
}

function chip({ id, label }, why, denial, pair) {
  const deny = Object.assign(decisionButton("×", "notBroader", pair, denial), { ariaLabel: denial });
  return h("span.chip", { title: why }, h("a", { href: toSynset(id) }, verbatim(label)), deny);
}
