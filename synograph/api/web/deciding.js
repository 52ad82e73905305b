// Make a decision, tell what came of it, and offer the way back.

import { ask, curator, isPassing, mutate, newRequestId } from "./api.js";
import { button, number, plural, sleep } from "./dom.js";
import { redraw } from "./drawing.js";
import { noteFocus } from "./focus.js";
import { localName } from "./links.js";
import { recall, remember } from "./memory.js";
import { complain, notify, warn, working } from "./notices.js";

const FOLLOW = "mutation ($iri: String!) { followBuild(property: $iri) }";
const STALE = "Nothing was decided, because that has changed since it was shown. This is how it stands now.";
const WAITING = new Set(["mark", "pool", "setParts", "undo"]); // mutations that would wait for a build
const RETRY_MILLISECONDS = 2000;
const followed = new Set();

/** Disables a button, or all of a form, unless the curator may decide. */
export function forCurators(control) {
  if (!curator.canDecide) {
    for (const each of control.elements ?? [control]) Object.assign(each, { disabled: true, title: "Sign in to decide" });
  }
  return control;
}

export const decisionButton = (label, name, given, title) => forCurators(button(label, () => decide(name, given), title));

/** `changed` shows the result. By default the whole view is drawn anew. */
export async function decide(name, given, changed = redraw, refocus = noteFocus()) {
  const signature = name !== "undo" && { author: curator.author, requestId: newRequestId() };
  try {
    const outcome = await save(name, { ...given, ...signature, ...(WAITING.has(name) && { wait: false }) });
    announce(name, outcome);
    if (outcome.pending) follow(outcome.decision.property);
  } catch (error) {
    if (error.code === "CONTRADICTION" && name !== "undo") {
      return warn(error.message, replaceButton(() => decide(name, { ...given, replace: true }, changed, refocus)));
    }
    if (error.code === "UNAUTHENTICATED" && error.wasRepeated) {
      return complain(`That may have been saved before the server's token changed: see Decisions. ${error.message}`);
    }
    if (error.code !== "NOT_FOUND") return complain(error.message);
    if (name === "undo") notify(error.wasRepeated ? "Undone." : "That decision was undone already.");
    else complain(STALE);
  }
  await changed();
  refocus();
}

/** A mutation without a reply may have taken effect, so it is sent until the server tells. */
export async function save(name, variables) {
  const saving = working("Saving…", { saving: true });
  try {
    for (let wasRepeated = false; ; wasRepeated = true) {
      try {
        return await mutate(name, variables);
      } catch (error) {
        if (!isPassing(error)) throw Object.assign(error, { wasRepeated });
        saving.say(`Not confirmed yet. ${error.message} Trying again…`);
        await sleep(RETRY_MILLISECONDS);
      }
    }
  } finally {
    saving.end();
  }
}

export const replaceButton = (replace) => button("Replace the earlier decision", replace);

function summary(decisions) {
  const [first, ...rest] = decisions;
  return first.summary + (rest.length ? `, and ${number(rest.length)} more` : "");
}

/** An outcome in words. */
export function account(name, { decision, changed, replaced, restored }) {
  if (!changed.length && !replaced.length) return `${decision.author} decided that already: ${decision.summary}`;
  const said = [
    `${name === "undo" ? "Undone" : "Decided"}: ${summary(changed.length ? changed : [decision])}`,
    replaced.length > 0 && `Replaced: ${summary(replaced)}`,
    restored.length > 0 && `Brought back: ${summary(restored)}`,
  ];
  return said.filter(Boolean).join(". ");
}

/** Only what was made here and now can be undone from here. */
function announce(name, outcome) {
  const { decision, changed, namesakes } = outcome;
  const [id, ...more] = changed.map((each) => each.id);
  const undo = name !== "undo" && changed.length > 0 && button("Undo", () => decide("undo", { id, more, madeAt: changed[0].time }));
  if (!namesakes.length) return notify(account(name, outcome), undo);

  const [{ label }] = namesakes;
  const alike = namesakes.filter((each) => each.label.toLowerCase() === label.toLowerCase());
  const [a, b, ...rest] = alike.map((each) => each.id);
  const joined = { a, b, more: rest, versions: alike.map((each) => each.version), property: decision.property };
  const text = `${account(name, outcome)}. Now ${plural(alike.length, "synset")} have the label "${label}".`;
  warn(text, [button("Join them", () => decide("join", joined)), undo]);
}

/** Shows what the build that a decision calls for is doing, until it ends. */
async function follow(iri) {
  if (followed.has(iri)) return;
  remember("followed", [...followed.add(iri)]);
  const [name, started] = [localName(iri), Date.now()];
  const progress = working(`${name}: Starting`);
  try {
    for (let doing; (doing = await askAfterBuild(iri)); ) {
      progress.say(`${name}: ${doing.replace(/\.$/, "")} (${plural(Math.round((Date.now() - started) / 1000), "second")})`);
    }
  } catch (error) {
    complain(`The decision stands, but ${name} could not be mined. ${error.message}`);
  }
  followed.delete(iri);
  remember("followed", [...followed]);
  progress.end();
  dispatchEvent(new Event("built"));
}

async function askAfterBuild(iri) {
  try {
    return (await ask(FOLLOW, { iri })).followBuild;
  } catch (error) {
    if (!isPassing(error)) throw error;
    await sleep(RETRY_MILLISECONDS);
    return error.message;
  }
}

export const resumeFollowing = () => recall("followed", []).forEach(follow);
