// What stands at the foot of the page. Good news never takes the place of a failure.

import { button, fill, h } from "./dom.js";

const SECONDS_SHOWN = 8;
const [failures, work, news] = [h("div"), h("div"), h("div")];
const unsaved = new Set();
let timer;

fill(document.getElementById("notice"), failures, work, news);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

export function notify(text, action) {
  clearTimeout(timer);
  fill(news, h("div.notice", h("span", text), action));
  timer = setTimeout(() => fill(news), SECONDS_SHOWN * 1000);
}

export const complain = (text) => insist("failure", text);

/** For what is no failure, but leaves the curator a choice. */
export const warn = (text, offers) => insist("warning", text, offers);

/** It stays until it is closed, or what it offers is taken. */
function insist(kind, text, offers) {
  if ([...failures.children].some((each) => each.firstChild.textContent === text)) return;
  const notice = h(`div.notice.${kind}`, h("span", text), offers, button("Close", () => {}));
  notice.onclick = (event) => {
    if (event.target.matches("button") && event.detail < 2) notice.remove();
  };
  fill(news);
  failures.append(notice);
}

export const dismiss = () => fill(failures);

/** Shows work until `end` is called. While it is `saving`, leaving the page brings a warning. */
export function working(text, { saving = false } = {}) {
  const label = h("span", text);
  const notice = h("div.notice.working", h("progress"), label);
  work.append(notice);
  if (saving) unsaved.add(notice);
  return {
    say: (text) => fill(label, text),
    end() {
      unsaved.delete(notice);
      notice.remove();
    },
  };
}
