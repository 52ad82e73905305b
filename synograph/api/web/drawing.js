// Puts one view at a time on the page.

import { button, fill, h } from "./dom.js";
import { noteFocus } from "./focus.js";

const main = document.getElementById("view");
let leaving = new AbortController();
let current;

/** `view` is given a signal that fires when it is left. Tells whether it was still wanted. */
export async function draw(view) {
  current = view;
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  main.ariaBusy = "true";
  const content = await view(signal).catch((error) => failure(error, redraw));
  if (signal.aborted) return false;
  fill(main, content).ariaBusy = null;
  dispatchEvent(new Event("drawn"));
  return true;
}

export async function redraw() {
  const refocus = noteFocus();
  await draw(current);
  refocus();
}

/** Only the server's errors have a code, and only they may go away. */
export const failure = (error, retry) => h("div.empty", h("p", error.message), error.code && button("Try again", retry));
