// One synset: its members and why they are there, its expressions, and what can be decided.

import { ask, MAX_PAGE_SIZE, PAGE_INFO } from "../api.js";
import { decide, decisionButton, forCurators } from "../deciding.js";
import { button, chips, countCell, decimal, fill, h, paged, plural, table, textForm, verbatim } from "../dom.js";
import { toExplore } from "../links.js";
import { searchBox } from "../search.js";
import { kindLines, KINDS } from "./kinds.js";
import { partsLine } from "./parts.js";
import { SUGGESTIONS, suggestionsSection } from "./suggestions.js";

const SYNSET = `query ($id: ID!, $first: Int!, $after: String) {
  synset(id: $id) {
    id version label count confidence placeholder property { iri } parts { id label }
    members(first: $first, after: $after) {
      ${PAGE_INFO}
      nodes {
        id text count iri
        examples(first: 2) { name }
        links(first: 20) { nodes { weight reasons member { id text count } } }
      }
    }
    expressions { nodes { text origin } }
    ${SUGGESTIONS}
    ${KINDS}
  }
}`;
const DECIDED = "decision"; // the reason on a link that a decision has made
const EXPLAIN = `query ($a: String!, $b: String!, $property: String!) {
  explain(a: $a, b: $b, property: $property) { together summary path { one other reasons } }
}`;
const MEMBERS_AT_ONCE = 50;

const shownMembers = new Map(); // by synset id, so that a decision does not fold a long list up

export async function fetchSynset(id, after) {
  const first = after ? MEMBERS_AT_ONCE : Math.min(shownMembers.get(id) ?? MEMBERS_AT_ONCE, MAX_PAGE_SIZE);
  const { synset } = await ask(SYNSET, { id, first, after });
  if (!synset) throw new Error("That synset is gone, along with its values.");
  return synset;
}

export function synsetCard(synset) {
  const property = synset.property.iri;
  const about = { value: synset.id, property };
  const members = h("tbody");
  async function fetchAfter(after) {
    shownMembers.set(synset.id, members.rows.length + MEMBERS_AT_ONCE);
    return (await fetchSynset(synset.id, after)).members;
  }
  const more = paged(members, synset.members, fetchAfter, (member) => memberRow(member, synset));
  return h(
    "article.card.synset",
    title(synset, about),
    kindLines(synset),
    partsLine(synset),
    table(["Value", "#Facts", "Why it is here", "As in", ""], members),
    more,
    suggestionsSection(synset),
    h(
      "div.pair",
      h(
        "section",
        h("h3", "Expressions"),
        h("p.quiet", "Ways to write it that the graph lacks."),
        h("ul.expressions", synset.expressions.nodes.map((each) => expression(each, property))),
        forCurators(textForm("Add a variant", "Add", (text) => decide("addVariant", { ...about, text }))),
      ),
      comparison(synset),
    ),
  );
}

function title({ id, version, label, count, confidence, placeholder, members }, about) {
  const name = h("h2", verbatim(label));
  function rename() {
    const form = textForm("Label", "Save", (text) => decide("label", { ...about, text }), label);
    const cancel = () => fill(name, verbatim(label));
    form.append(button("Cancel", cancel));
    form.onkeydown = (event) => {
      if (event.key === "Escape" && !event.isComposing) cancel();
    };
    fill(name, form).querySelector("input").select();
  }
  const notes = [count ? plural(count, "fact") : "only a part of lists", plural(members.totalCount, "value"), `confidence ${decimal(confidence)}`];
  return h(
    "header",
    h("div", name, h("p.quiet", notes.join(" · "), placeholder && " · stands for a missing value", " · ", h("a", { href: toExplore([id]) }, "Its entities"))),
    forCurators(button("Rename", rename)),
    decisionButton("Approve", "approve", { ...about, versions: [version] }, "Keep these values together in every build"),
  );
}

function memberRow(member, synset) {
  const [head] = synset.members.nodes;
  const property = synset.property.iri;
  const about = { value: member.id, property };
  const pair = { a: member.id, b: head.id, property };
  return h(
    "tr",
    h("td.value", { title: member.iri ?? "" }, verbatim(member.text), member.iri && [" ", chips(["IRI"])]),
    countCell(member.count, "facts"),
    h("td", member === head ? h("span.quiet", "the commonest") : reason(member, head)),
    h("td.quiet.examples", member.examples.map(({ name }) => name).join(", ")),
    h(
      "td.actions",
      member !== head && decisionButton("Separate", "separate", pair, "Part it, with its own spellings, from the commonest"),
      synset.members.totalCount > 1 && decisionButton("Eject", "eject", about, "Take out this one alone"),
      decisionButton("Ignore", "ignore", about, "Set it aside as junk"),
    ),
  );
}

/** The strongest mined link that leads towards the commonest member, and any decision beside it. */
function reason(member, head) {
  const links = member.links.nodes.filter(({ reasons }) => !reasons.includes(DECIDED));
  const decided = links.length < member.links.nodes.length && h("span.chip.decided", DECIDED);
  const link =
    links.find((each) => each.member.id === head.id) ??
    links.find((each) => each.member.count >= member.count) ??
    (!decided && links[0]);
  if (!link) return decided || h("span.quiet", "mined with the rest");
  const to = link.member.id !== head.id && h("span.quiet", " ", verbatim(link.member.text), " ");
  return h("span", { title: `Weight ${decimal(link.weight)}` }, chips(link.reasons), to, decided);
}

function expression({ text, origin }, property) {
  const reject = decisionButton("×", "rejectExpression", { text, property }, "Reject");
  reject.ariaLabel = `Reject ${text}`;
  return h("li", { title: origin }, verbatim(text), reject);
}

function comparison(synset) {
  const property = synset.property.iri;
  const result = h("div.explanation");
  let latest;
  async function compare(other) {
    latest = other;
    if (other.id === synset.id) return fill(result, h("p", "That is this synset."));
    const pair = { a: synset.id, b: other.id, property };
    fill(result, h("p.quiet", "Comparing…"));
    const { summary, path } = (await ask(EXPLAIN, pair)).explain;
    if (other !== latest) return;
    const steps = path.map((step) => h("li", verbatim(step.one), " ", chips(step.reasons), " ", verbatim(step.other)));
    fill(
      result,
      h("p", summary),
      h("ul", steps),
      decisionButton("Join them", "join", { ...pair, versions: [synset.version] }),
      decisionButton("Keep apart", "separate", pair),
    );
  }
  return h(
    "section",
    h("h3", "Compare"),
    h("p.quiet", "See why another synset is apart, and join it."),
    searchBox("Find another synset", property, compare),
    result,
  );
}
