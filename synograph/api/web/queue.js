// A property's review questions. An answer brings up the next at once, while the answers go to the
// server in order. The tab remembers them, so those not yet saved are sent after a reload.

import { ask, curator, MAX_PAGE_SIZE, newRequestId } from "./api.js";
import { account, replaceButton, save } from "./deciding.js";
import { button, plural } from "./dom.js";
import { recall, remember } from "./memory.js";
import { complain, notify, warn } from "./notices.js";

const REVIEW = `query ($property: String!, $first: Int!, $together: Boolean) {
  review(property: $property, first: $first, together: $together) {
    totalCount
    nodes {
      together chance facts reasons
      value { ...value } other { ...value } synset { ...synset } otherSynset { ...synset }
    }
  }
}
fragment value on Member { id text count examples(first: 3) { name } }
fragment synset on Synset { id label count members(first: 7) { totalCount nodes { id text } } }`;
const AHEAD = 30;
const REMEMBERED_ANSWERS = 200; // that are saved; so many can be undone
const GLANCE_MILLISECONDS = 500; // a key pressed sooner after a failure was meant for another question

const queues = new Map();
const nameOf = (question) => [question.value.id, question.other.id].sort().join();

/** Whether a step is going to change a synset that the question is about. */
function unsettles({ question: { together, synset }, mutation }, question) {
  const changes = mutation && mutation !== (together ? "join" : "separate");
  return changes && [question.synset.id, question.otherSynset.id].includes(synset.id);
}

/** A queue outlives its view, so that it goes on saving. */
export function queueOf(property) {
  if (!queues.has(property)) queues.set(property, new Queue(property));
  return queues.get(property);
}

export function resumeQueues() {
  for (const queue of recall("queues", []).map(queueOf)) if (queue.unsaved.length) queue.save();
}

class Queue extends EventTarget {
  questions = []; // the first is being asked; one that came `back` says why
  total = 0;
  failure = null; // of the last attempt to fetch them
  // What the curator has done, in order. Each step has a `question` and, unless it is a skip, a
  // `mutation`. It gets a `requestId` when it is first sent, is `saved` with the `decision` if that is
  // new, and may be `undone`.
  #steps;
  #together = null;
  #saving = false;
  #fetching = 0;
  #refreshes = 0;
  #steadyAt = 0;

  constructor(property) {
    super();
    this.property = property;
    this.#steps = recall(`steps ${property}`, []);
    remember("queues", [...new Set(recall("queues", [])).add(property)]);
  }

  get answered() {
    return this.#steps.filter(({ saved, undone }) => saved && !undone).length;
  }

  get unsaved() {
    return this.#steps.filter(({ mutation, saved, undone }) => undone || (mutation && !saved));
  }

  get skipped() {
    return this.#steps.filter(({ mutation }) => !mutation);
  }

  get busy() {
    return this.unsaved.length > 0 || this.#fetching > 0;
  }

  /** Starts on the questions of one kind, or with null on all. Failed answers stay first. */
  open(together) {
    this.#together = together;
    this.questions = this.questions.filter(({ back }) => back === "failed");
    return this.refresh();
  }

  answer(mutation) {
    if (this.questions.length && performance.now() >= this.#steadyAt) this.#take(this.questions[0], { mutation });
  }

  skip() {
    this.answer(null);
  }

  askSkippedAgain() {
    this.#steps = this.#steps.filter(({ mutation }) => mutation);
    return this.refresh();
  }

  undo(step = this.#steps.findLast(({ undone }) => !undone)) {
    if (!this.#steps.includes(step) || step.undone) return notify("There is nothing more to undo here. Decisions lists all that stand.");
    if (step.requestId) step.undone = true;
    else this.#forget(step);
    this.#askAgain(step.question, "undone");
    this.save();
  }

  /** Sends what is unsaved, and then fetches the questions that follow from it. */
  async save() {
    this.#changed();
    if (this.#saving) return;
    this.#saving = true;
    while (this.unsaved.length && (await this.#saveStep(this.unsaved[0]))) this.#changed();
    this.#saving = false;
    await this.refresh();
  }

  #take(question, answer) {
    const step = { question: { ...question, back: null }, author: curator.author, ...answer };
    this.#steps.push(step);
    // Other questions about a synset that is about to change wait for the next refresh.
    this.questions = this.questions.filter((each) => nameOf(each) !== nameOf(question) && (each.back || !unsettles(step, each)));
    this.total -= 1;
    this.save();
  }

  /** Whether saving can go on. */
  async #saveStep(step) {
    try {
      await (step.saved ? this.#sendUndo(step) : this.#sendAnswer(step));
    } catch (error) {
      if (error.code === "UNAUTHENTICATED") {
        complain(`Kept until you sign in again: ${plural(this.unsaved.length, "answer")}. ${error.message}`);
        return false;
      }
      if (!step.undone) this.#giveBack(step, error);
      else if (step.saved) this.#keep(step, error);
      else this.#forget(step);
    }
    return true;
  }

  async #sendAnswer(step) {
    const { question: { value, other }, mutation, author, replace = false } = step;
    const named = mutation === "ignore" ? { value: value.id } : { a: value.id, b: other.id };
    const requestId = (step.requestId ??= newRequestId());
    this.#changed();
    const outcome = await save(mutation, { ...named, property: this.property, author, replace, requestId });
    const isOurs = outcome.changed.length > 0;
    Object.assign(step, { saved: true, decision: isOurs ? outcome.decision : null });
    notify(account(mutation, outcome), isOurs && button("Undo", () => this.undo(step)));
  }

  async #sendUndo(step) {
    const { decision } = step;
    try {
      if (decision) notify(account("undo", await save("undo", { id: decision.id, madeAt: decision.time })));
      else notify("That decision stood before your answer, so it stays.");
    } catch (error) {
      if (error.code !== "NOT_FOUND") throw error;
      notify(`${error.wasRepeated ? "Undone" : "That was undone already"}: ${decision.summary}`);
    }
    this.#forget(step);
  }

  /** An answer that could not be undone still stands. */
  #keep(step, error) {
    complain(`Not undone. ${error.message}`);
    step.undone = false;
    this.questions = this.questions.filter((each) => nameOf(each) !== nameOf(step.question));
    this.#steadyAt = performance.now() + GLANCE_MILLISECONDS;
  }

  #giveBack(step, error) {
    const text = `Not saved, and asked again. ${error.message}`;
    const replace = () => this.#take(step.question, { mutation: step.mutation, replace: true });
    if (error.code === "CONTRADICTION") warn(text, replaceButton(replace));
    else complain(text);
    this.#forget(step);
    this.#askAgain(step.question, "failed");
    this.#steadyAt = performance.now() + GLANCE_MILLISECONDS;
  }

  #askAgain(question, back) {
    this.questions = this.questions.filter((each) => nameOf(each) !== nameOf(question));
    const place = back === "failed" ? this.questions.findLastIndex((each) => each.back === back) + 1 : 0;
    this.questions.splice(place, 0, { ...question, back });
    this.total += 1;
  }

  #forget(step) {
    this.#steps = this.#steps.filter((each) => each !== step);
  }

  async refresh() {
    const attempt = ++this.#refreshes;
    const known = this.#steps.filter(({ saved }) => saved); // the server's list reflects these
    const first = Math.min(AHEAD + this.#steps.length - known.length, MAX_PAGE_SIZE);
    this.failure = null;
    this.#fetching += 1;
    this.#changed();
    try {
      const { review } = await ask(REVIEW, { property: this.property, first, together: this.#together });
      if (attempt === this.#refreshes) this.#lineUp(review, known);
    } catch (error) {
      if (attempt === this.#refreshes) this.failure = error;
    } finally {
      this.#fetching -= 1;
      this.#changed();
    }
  }

  /** The question on the screen stays, whatever its place has become. */
  #lineUp(review, known) {
    const since = this.#steps.filter((step) => !known.includes(step) && !step.undone);
    const passed = new Set(since.map(({ question }) => nameOf(question)));
    const open = review.nodes.filter((each) => !passed.has(nameOf(each)));
    const kept = this.questions.filter((each, place) => place === 0 || each.back);
    const isNew = (question) =>
      !kept.some((each) => nameOf(each) === nameOf(question)) && !since.some((step) => unsettles(step, question));
    this.questions = [...kept, ...open.filter(isNew)];
    this.total = Math.max(review.totalCount - (review.nodes.length - open.length), this.questions.length);
  }

  #changed() {
    const old = new Set(this.#steps.filter(({ saved, undone }) => saved && !undone).slice(0, -REMEMBERED_ANSWERS));
    remember(`steps ${this.property}`, this.#steps.filter((step) => !old.has(step)));
    this.dispatchEvent(new Event("change"));
  }
}
