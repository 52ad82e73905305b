// What a synset lists, and the form that corrects it.

import { decide, forCurators } from "../deciding.js";
import { button, fill, h, verbatim } from "../dom.js";
import { toSynset } from "../links.js";

export function partsLine({ count, parts, members, property }) {
  const body = h("div.relation.parts");
  if (!count) return fill(body, h("p.quiet", "No fact has this alone. It is a part of values that list several things."));

  function show() {
    const links = parts.map(({ id, label }) => h("a.chip", { href: toSynset(id) }, verbatim(label)));
    const edit = forCurators(button(parts.length ? "Correct the parts" : "Split into parts", correct));
    fill(body, h("span.quiet", parts.length ? "A list of" : "Not a list"), links, edit);
  }

  function correct() {
    const [head] = members.nodes;
    const value = parts.map(({ label }) => label).join("\n");
    const lines = h("textarea", { ariaLabel: "Parts, one to a line", value, rows: Math.max(parts.length + 1, 3) });
    const onsubmit = (event) => {
      event.preventDefault();
      const texts = lines.value.split("\n").map((line) => line.trim()).filter(Boolean);
      decide("setParts", { value: head.id, parts: texts, property: property.iri });
    };
    const hint = h("p.quiet", "What does ", verbatim(head.text), " list? Write one part to a line, or none if it is no list.");
    fill(body, h("form", { onsubmit }, hint, lines, h("div.inline", h("button", "Save the parts"), button("Cancel", show))));
    lines.focus();
  }

  show();
  return body;
}
