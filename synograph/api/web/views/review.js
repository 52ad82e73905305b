// The review queue, worked from the keyboard.

import { curator } from "../api.js";
import { forCurators } from "../deciding.js";
import { button, chips, countCell, decimal, fill, h, isTyping, number, plural, table, verbatim } from "../dom.js";
import { failure } from "../drawing.js";
import { toSynset } from "../links.js";
import { recall, remember } from "../memory.js";
import { queueOf } from "../queue.js";
import { propertyHeading } from "./heading.js";

const SHOWN_AHEAD = 6;
const KINDS = { "All questions": null, "Doubtful members": true, "Suggestions": false }; // by `together`

export async function reviewView(property, signal) {
  const queue = queueOf(property);
  const keys = {
    y: forCurators(keyButton("y", "Same", () => queue.answer("join"))),
    n: forCurators(keyButton("n", "Different", () => queue.answer("separate"))),
    x: forCurators(keyButton("x", "Left is junk", () => queue.answer("ignore"))),
    s: keyButton("s", "Skip", () => queue.skip()),
    u: forCurators(keyButton("u", "Undo", () => queue.undo())),
  };
  const hint = h("small.hint", curator.canDecide && "The keys work again once you leave the field: press Enter.");
  // The buttons stay while the rest is drawn anew, or a click could fall between two drawings.
  const [asking, ahead] = [h("div"), h("div")];
  const card = h("section.card.question", asking, h("footer", Object.values(keys), hint));
  const body = h("div.review", kindFilter(queue), card, ahead);
  function show() {
    body.ariaBusy = `${queue.busy}`;
    fill(asking, queue.questions.length ? question(queue) : ending(queue));
    fill(ahead, upcoming(queue));
  }
  queue.addEventListener("change", show, { signal });
  const [heading] = await Promise.all([propertyHeading(property, "Review"), queue.open(recall("review kind", null))]);
  const press = (event) => !isTyping(event) && !event.repeat && body.isConnected && keys[event.key.toLowerCase()]?.click();
  addEventListener("keydown", press, { signal });
  return [heading, body];
}

const keyButton = (key, label, act) => Object.assign(button([h("kbd", key.toUpperCase()), label], act), { ariaKeyShortcuts: key });

/** Buttons rather than a menu, which would keep the keys to itself. */
function kindFilter(queue) {
  const buttons = new Map(Object.entries(KINDS).map(([label, together]) => [together, button(label, () => choose(together))]));
  function mark(chosen) {
    for (const [together, each] of buttons) each.ariaPressed = `${together === chosen}`;
  }
  function choose(together) {
    mark(remember("review kind", together));
    return queue.open(together);
  }
  mark(recall("review kind", null));
  return h("div.tabs", { role: "group", ariaLabel: "Kind of question" }, [...buttons.values()]);
}

function tally({ answered, unsaved, total }) {
  const parts = [`${number(answered)} answered`, unsaved.length > 0 && `${number(unsaved.length)} being saved`, `${number(total)} left`];
  return h("span.quiet", parts.filter(Boolean).join(" · "));
}

function ending(queue) {
  if (queue.busy) return h("p.empty", "Working…");
  if (queue.failure) return failure(queue.failure, () => queue.refresh());
  const again = button(`Ask the ${plural(queue.skipped.length, "skipped question")} again`, () => queue.askSkippedAgain());
  return h("div.empty", h("p", "Nothing more is in doubt."), h("p", tally(queue)), queue.skipped.length > 0 && again);
}

function question(queue) {
  const [asked] = queue.questions;
  const title = h("h2", "Do these mean the same? ", asked.back === "failed" && h("span.state", "your answer was not saved"));
  return [
    h("header", title, tally(queue)),
    h(
      "div.sides",
      side(asked.value, asked.synset),
      h(
        "div.between",
        state(asked),
        h("div", chips(asked.reasons)),
        h("small", `probability ${decimal(asked.chance)} · ${plural(asked.facts, "fact")} at stake`),
      ),
      side(asked.other, asked.otherSynset),
    ),
  ];
}

const state = ({ together }) => (together ? h("span.state.together", "now together") : h("span.state", "now apart"));

function side(value, synset) {
  const fellows = synset.members.nodes.filter(({ id }) => id !== value.id);
  const unlisted = synset.members.totalCount - fellows.length - 1;
  return h(
    "div.side",
    h("a.asked", { href: toSynset(synset.id) }, verbatim(value.text)),
    h("p.quiet", `${plural(value.count, "fact")}, as in ${value.examples.map(({ name }) => name).join(", ")}`),
    h(
      "ul.fellows",
      fellows.map(({ text }) => h("li", verbatim(text))),
      unlisted > 0 && h("li.quiet", `+${number(unlisted)}`),
    ),
  );
}

function upcoming({ questions }) {
  const rows = questions.slice(1, 1 + SHOWN_AHEAD).map((question) =>
    h(
      "tr",
      h("td.value", verbatim(question.value.text)),
      h("td.value", verbatim(question.other.text)),
      h("td", state(question)),
      h("td", chips(question.reasons)),
      h("td.number", decimal(question.chance)),
      countCell(question.facts, "facts"),
    ));
  return rows.length > 0 && h("section.card", table(["Up next", "", "", "Reasons", "#Probability", "#Facts"], h("tbody", rows)));
}
