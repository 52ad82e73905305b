// The synsets that may mean the same as the open one.

import { decisionButton } from "../deciding.js";
import { chips, countCell, decimal, h, pagedList, table, verbatim } from "../dom.js";
import { toSynset } from "../links.js";

const AT_ONCE = 5;

export const SUGGESTIONS = "suggestions(first: 20) { value other probability reasons synset { id version label count } }";

export function suggestionsSection(synset) {
  const all = synset.suggestions.filter((each) => each.synset);
  const body = h("tbody");
  const more = pagedList(body, all, AT_ONCE, (each) => row(each, synset));
  return all.length > 0 && h("section.suggestions", table(["May mean the same", "#Facts", "Why", "#Probability", ""], body), more);
}

function row({ value, other, probability, reasons, synset }, open) {
  const pair = { a: open.id, b: synset.id, property: open.property.iri };
  const isByLabels = value === open.label && other === synset.label;
  return h(
    "tr",
    h("td.value", h("a", { href: toSynset(synset.id) }, verbatim(synset.label))),
    countCell(synset.count, "facts"),
    h("td", chips(reasons), !isByLabels && h("small", verbatim(other), " is like ", verbatim(value))),
    h("td.number", decimal(probability)),
    h(
      "td.actions",
      decisionButton("Same", "join", { ...pair, versions: [open.version, synset.version] }, "Join the two synsets"),
      decisionButton("Different", "separate", pair, "Keep them apart, and do not suggest it again"),
    ),
  );
}
