// The list of a property's synsets. It keeps its order, length, place and selection between views.

import { ask, MAX_PAGE_SIZE, PAGE_INFO } from "../api.js";
import { decide, forCurators } from "../deciding.js";
import { bar, button, choice, decimal, fill, h, number, paged, plural, verbatim } from "../dom.js";
import { redraw } from "../drawing.js";
import { toSynset } from "../links.js";
import { recall, remember } from "../memory.js";

const ENTRY = "id version label count confidence placeholder members(first: 0) { totalCount }";
const SYNSETS = `query (
  $iri: String!, $first: Int!, $after: String,
  $order: SynsetOrder! = COMMONEST, $minMembers: Int! = 1, $maxConfidence: Float! = 1, $placeholder: Boolean,
  $top: Boolean! = false
) {
  property(name: $iri) {
    synsets(
      first: $first, after: $after,
      order: $order, minMembers: $minMembers, maxConfidence: $maxConfidence, placeholder: $placeholder, top: $top
    ) { ${PAGE_INFO} nodes { ${ENTRY} narrowerCount @include(if: $top) } }
  }
}`;
const NARROWER = `query ($id: ID!) { synset(id: $id) { narrower(first: ${MAX_PAGE_SIZE}) { ${ENTRY} narrowerCount } } }`;
const ORDERS = { COMMONEST: "Commonest first", DOUBTFUL: "Most doubtful first", LARGEST: "Most values first", LABEL: "By label" };
const FILTERS = {
  "All synsets": {},
  "As a tree": { top: true },
  "With several values": { minMembers: 2 },
  "Confidence under 1": { maxConfidence: 0.9999 },
  "Confidence under 0.9": { maxConfidence: 0.8999 },
  Placeholders: { placeholder: true },
};
const AT_ONCE = 200;

let current;

export function listingOf(iri) {
  if (current?.iri !== iri) current = new Listing(iri);
  return current;
}

class Listing {
  #chosen = recall("synset list", { order: "COMMONEST", filter: "All synsets" });
  #selected = new Map(); // by id, each with its label and version when it was ticked
  #unfolded = new Set(); // ids
  #entries = h("div");
  #scrolling = h("div.scrolling", { onscroll: () => this.#noteScroll() });
  #selection = h("div.selection");
  #scrolled = 0;
  #most = 1;
  #openId;
  #clickedId;

  constructor(iri) {
    this.iri = iri;
  }

  /** Fetches as many as were shown, and gives the first. */
  async load() {
    const chosen = this.#chosen;
    const page = await this.#fetch(Math.max(this.#entries.children.length, AT_ONCE));
    if (chosen !== this.#chosen) return page.nodes[0];
    this.#most = page.nodes.reduce((most, { count }) => Math.max(most, count), 1);
    const branches = new Map(await Promise.all(page.nodes.map(async (each) => [each, await this.#unfoldedBranch(each)])));
    if (chosen !== this.#chosen) return page.nodes[0];
    this.#entries = h("div");
    const more = paged(this.#entries, page, (after) => this.#fetch(AT_ONCE, after), (each) => branches.get(each) ?? this.#branch(each));
    fill(this.#scrolling, this.#entries, more, !page.totalCount && h("p.empty", "No synset is like that."));
    this.#scrolling.scrollTop = this.#scrolled;
    return page.nodes[0];
  }

  /** A click on an entry changes nothing in the list. */
  async loadUnlessClicked(id) {
    const isClicked = id === this.#clickedId;
    this.#clickedId = null;
    if (!isClicked) await this.load();
  }

  async commonest() {
    return (await ask(SYNSETS, { iri: this.iri, first: 1 })).property.synsets.nodes[0];
  }

  /** The whole element, with that synset shown as open. */
  around(openId, signal) {
    this.#openId = openId;
    for (const link of this.#entries.querySelectorAll("a")) link.ariaCurrent = link.hash === toSynset(openId) ? "true" : null;
    // An element that is moved forgets how far it was scrolled.
    const scrolled = this.#scrolled;
    addEventListener("drawn", () => (this.#scrolling.scrollTop = scrolled), { signal, once: true });
    const { order, filter } = this.#chosen;
    const filters = Object.fromEntries(Object.keys(FILTERS).map((name) => [name, name]));
    this.#showSelection();
    return h(
      "nav.card.listing",
      { ariaLabel: "Synsets" },
      h(
        "div.inline",
        choice("Order", ORDERS, order, (order) => this.#choose({ order })),
        choice("Show", filters, filter, (filter) => this.#choose({ filter })),
      ),
      this.#scrolling,
      this.#selection,
    );
  }

  #choose(change) {
    this.#chosen = remember("synset list", { ...this.#chosen, ...change });
    this.#entries = h("div");
    this.#scrolled = 0;
    return this.load();
  }

  #noteScroll() {
    if (this.#scrolling.isConnected) this.#scrolled = this.#scrolling.scrollTop;
  }

  async #fetch(size, after) {
    const { order, filter } = this.#chosen;
    const given = { iri: this.iri, first: Math.min(size, MAX_PAGE_SIZE), after, order, ...FILTERS[filter] };
    const page = (await ask(SYNSETS, given)).property.synsets;
    if (size <= MAX_PAGE_SIZE || !page.pageInfo.hasNextPage) return page;
    const rest = await this.#fetch(size - MAX_PAGE_SIZE, page.pageInfo.endCursor);
    return { ...rest, nodes: [...page.nodes, ...rest.nodes] };
  }

  /** In the tree, an entry has room for its kinds, which `unfold` fetches. */
  #branch(synset) {
    const entry = this.#entry(synset);
    if (synset.narrowerCount === undefined) return entry;
    const kinds = h("div.kinds");
    const toggle = button("", () => (this.#unfolded.has(synset.id) ? fold() : unfold()));
    const fold = () => {
      this.#unfolded.delete(synset.id);
      toggle.ariaExpanded = "false";
      fill(kinds);
    };
    const unfold = async () => {
      const found = (await ask(NARROWER, { id: synset.id })).synset?.narrower ?? [];
      fill(kinds, await Promise.all(found.map((each) => this.#unfoldedBranch(each))));
      this.#unfolded.add(synset.id);
      toggle.ariaExpanded = "true";
    };
    const ariaLabel = `${plural(synset.narrowerCount, "kind")} of ${synset.label}`;
    entry.prepend(Object.assign(toggle, { className: "toggle", ariaLabel, title: ariaLabel, ariaExpanded: "false", disabled: !synset.narrowerCount }));
    return Object.assign(h("div", entry, kinds), { unfold });
  }

  /** As it was left. */
  async #unfoldedBranch(synset) {
    const branch = this.#branch(synset);
    if (synset.narrowerCount && this.#unfolded.has(synset.id)) await branch.unfold();
    return branch;
  }

  #entry({ id, version, label, count, confidence, placeholder, members }) {
    const box = h("input", { type: "checkbox", ariaLabel: `Select ${label}`, checked: this.#selected.has(id) });
    box.onchange = () => {
      if (box.checked) this.#selected.set(id, { label, version });
      else this.#selected.delete(id);
      this.#showSelection();
    };
    const onclick = () => {
      this.#noteScroll();
      this.#clickedId = id === this.#openId ? null : id;
    };
    const about = members.totalCount > 1 && `${plural(members.totalCount, "value")} · ${decimal(confidence)}`;
    const link = h(
      placeholder ? "a.entry.quiet" : "a.entry",
      { href: toSynset(id), ariaCurrent: id === this.#openId ? "true" : null, onclick },
      h("span.label", verbatim(label)),
      h("small", { title: "Its values, and its confidence" }, about),
      count ? h("span.number", { title: "Facts" }, number(count)) : h("small.number", { title: "No fact has it alone" }, "part"),
      bar(Math.min(Math.sqrt(count / this.#most), 1)),
    );
    return h("div.item", forCurators(box), link);
  }

  /** It names all that are selected, since some may be out of sight. */
  #showSelection() {
    const [first, ...rest] = this.#selected.keys();
    const shown = { property: this.iri, versions: [...this.#selected.values()].map(({ version }) => version) };
    const finish = () => {
      this.#clear();
      return redraw();
    };
    const join = () => decide("join", { a: first, b: rest[0], more: rest.slice(1), ...shown }, finish);
    const approve = () => decide("approve", { value: first, more: rest, ...shown }, finish);
    fill(this.#selection, this.#selected.size > 0 && [
      h("p", [...this.#selected.values()].map(({ label }) => h("span.chip", verbatim(label)))),
      rest.length > 0 && forCurators(button(`Join ${number(this.#selected.size)}`, join, "Merge them into one synset")),
      forCurators(button(`Approve ${number(this.#selected.size)}`, approve, "Keep each one's values together")),
      button("Clear", () => this.#clear()),
    ]);
  }

  #clear() {
    this.#selected.clear();
    for (const box of this.#entries.querySelectorAll(":checked")) box.checked = false;
    this.#showSelection();
  }
}
