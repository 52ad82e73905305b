// Who is deciding, and whether the server lets them.

import { ask, curator } from "./api.js";
import { button, fill, h, textForm } from "./dom.js";
import { complain, dismiss } from "./notices.js";

const WRONG_TOKEN = "The server does not accept that token. Use the one that `synograph serve` printed last.";

/** The token comes in the fragment, which no server or log sees, and leaves the address at once. */
export function takeToken() {
  if (!location.hash.startsWith("#token=")) return false;
  curator.token = sendable(decodeURIComponent(location.hash.slice("#token=".length)));
  history.replaceState(null, "", "#/");
  return true;
}

/** Only ASCII can go in a header. */
const sendable = (token) => token.trim().replace(/[^ -~]/g, "?");

/** An empty mutation needs the token like any other. If the server is away, the token stays. */
export async function checkToken() {
  const refusal = curator.token && (await ask("mutation { __typename }").then(() => null, (error) => error));
  if (refusal?.code === "UNAUTHENTICATED") {
    curator.token = "";
    complain(WRONG_TOKEN);
  }
  if (curator.token && !curator.canDecide) dismiss(); // what was said of an earlier token
  curator.canDecide = Boolean(curator.token);
  fill(document.getElementById("curator"), curator.canDecide ? signature() : signIn());
  document.getElementById("read-only").hidden = curator.canDecide;
}

function useToken(token) {
  dismiss();
  curator.token = token;
  dispatchEvent(new Event("token"));
}

function signIn() {
  const form = textForm("Token, to decide", "Sign in", (token) => useToken(sendable(token)));
  form.elements[0].type = "password";
  return form;
}

function signature() {
  const name = h("input", { placeholder: "your name", value: curator.name, maxLength: 100 });
  name.oninput = () => (curator.name = name.value.trim());
  // The keys of the review queue work only outside a field.
  name.onkeydown = (event) => {
    if (["Enter", "Escape"].includes(event.key) && !event.isComposing) name.blur();
  };
  return h("div.inline", h("label", "Deciding as", name), button("Sign out", () => useToken("")));
}
