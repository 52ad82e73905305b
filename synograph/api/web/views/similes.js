// The simile playground: give a sentence, or two parts for the model to supply the third.

import { ask } from "../api.js";
import { decide, forCurators } from "../deciding.js";
import { bar, button, fill, h, table, verbatim } from "../dom.js";
import { recall, remember } from "../memory.js";

const query = (field, ...parts) => `query (${parts.map((part) => `$${part}: String!`)}, $novelty: Float!, $fresh: Boolean!) {
  found: ${field}(${parts.map((part) => `${part}: $${part}`)}, novelty: $novelty, fresh: $fresh) {
    tenor attribute vehicle sentence score stock
  }
}`;
const QUERIES = {
  suggest: query("suggestSimiles", "sentence"),
  explain: query("explainSimile", "sentence"),
  generate: query("generateSimile", "tenor", "attribute"),
  interpret: query("interpretSimile", "tenor", "vehicle"),
};
const RETRY_MILLISECONDS = 1000;
const EXAMPLE = { sentence: "The room was very quiet.", tenor: "love", attribute: "thorny", vehicle: "", novelty: 0, fresh: false };

export async function similesView(_, signal) {
  const last = { ...EXAMPLE, ...recall("simile", {}) };
  const field = (name, value, maxLength = 60) => h("input", { ariaLabel: name, placeholder: name.toLowerCase(), value, maxLength });
  const sentence = field("Sentence", last.sentence, 400);
  const [tenor, attribute, vehicle] = [field("Tenor", last.tenor), field("Attribute", last.attribute), field("Vehicle", last.vehicle)];
  const again = () => job && run();
  const novelty = h("input", { type: "range", ariaLabel: "Novelty", min: 0, max: 1, step: 0.1, value: last.novelty, onchange: again });
  const fresh = h("input", { type: "checkbox", checked: last.fresh, onchange: again });
  const results = h("div");
  const say = (text) => fill(results, h("p.empty", text));
  let { job } = last; // the value of the button that was pressed last
  let latest;

  const typed = () => ({
    sentence: sentence.value,
    tenor: tenor.value,
    attribute: attribute.value.trim(),
    vehicle: vehicle.value.trim(),
    novelty: Number(novelty.value),
    fresh: fresh.checked,
  });

  async function run() {
    const given = typed();
    const attempt = (latest = {});
    remember("simile", { ...given, job });
    if (job === "complete" && Boolean(given.attribute) === Boolean(given.vehicle)) {
      return say("Leave either the attribute or the vehicle empty.");
    }
    const isWanted = () => attempt === latest && !signal.aborted;
    try {
      const { found } = await ask(QUERIES[job] ?? (given.attribute ? QUERIES.generate : QUERIES.interpret), given);
      const best = Math.max(...found.map(({ score }) => score));
      const rows = found.map((simile) => row(simile, best, run));
      if (isWanted()) fill(results, h("div.card", table(["Simile", "", "#Score", ""], h("tbody", rows))));
    } catch (error) {
      if (!isWanted()) return;
      const isLoading = error.code === "MODEL_LOADING";
      say(isLoading ? [h("progress"), " ", error.message.replace(/ Ask again.*/, "")] : error.message);
      if (isLoading) setTimeout(() => isWanted() && run(), RETRY_MILLISECONDS);
    }
  }

  const onsubmit = (event) => {
    event.preventDefault();
    job = event.submitter.value;
    say("Working…");
    run();
  };
  const oninput = () => remember("simile", typed());
  again();
  return [
    h(
      "div.heading",
      h("div", h("h1", "Similes"), h("p.quiet", "Give an English sentence, or two parts in English or Chinese.")),
      h("div.fellows.tuning", h("label", "Usual", novelty, "Novel"), h("label", fresh, "Leave out stock similes")),
    ),
    h(
      "div.card.playground",
      h(
        "form",
        { onsubmit, oninput },
        h("div.sentence.whole", sentence),
        h("button.primary", { value: "suggest" }, "Suggest similes"),
        h("button", { value: "explain" }, "Explain its simile"),
      ),
      h(
        "form",
        { onsubmit, oninput },
        h("div.sentence", tenor, "is as", attribute, "as", vehicle),
        h("button", { value: "complete" }, "Complete"),
      ),
    ),
    results,
  ];
}

function row({ tenor, attribute, vehicle, sentence, score, stock }, best, changed) {
  const reject = () => decide("rejectSimile", { tenor: tenor ?? "", attribute, vehicle }, changed);
  return h(
    "tr",
    h("td.value", verbatim(sentence), stock && [" ", h("span.chip", { title: "Readers have met this one often" }, "stock")]),
    h("td.plotted", bar(score / best)),
    h("td.number", score.toFixed(3)),
    h("td.actions", forCurators(button(tenor ? "Reject" : "Reject for every tenor", reject))),
  );
}
