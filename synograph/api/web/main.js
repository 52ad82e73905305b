// Shows the view that the address names, and what stands above every view.

import { curator } from "./api.js";
import { resumeFollowing } from "./deciding.js";
import { fill, isTyping } from "./dom.js";
import { draw } from "./drawing.js";
import { toSynset } from "./links.js";
import { complain } from "./notices.js";
import { resumeQueues } from "./queue.js";
import { searchBox } from "./search.js";
import { checkToken, takeToken } from "./signing.js";
import { decisionsView } from "./views/decisions.js";
import { entityView } from "./views/entity.js";
import { exploreView } from "./views/explore.js";
import { poolsView } from "./views/pools.js";
import { propertiesView } from "./views/properties.js";
import { reviewView } from "./views/review.js";
import { similesView } from "./views/similes.js";
import { propertyView, synsetView } from "./views/synsets.js";

// Each takes the name in the address, and a signal that fires when the view is left.
const VIEWS = {
  property: propertyView,
  synset: synsetView,
  review: reviewView,
  explore: exploreView,
  entity: entityView,
  pools: poolsView,
  decisions: decisionsView,
  similes: similesView,
};

const DAMAGED = "This address is damaged. It may have been cut short.";
const scrolled = new Map(); // by address, for the way back

/** Reads the address each time, since a view may have made it more exact. */
async function addressedView(signal) {
  const [, view = "", name = ""] = location.hash.split("/");
  const links = [...document.querySelectorAll(".top nav a")];
  const section = links.find(({ hash }) => hash === location.hash || (["explore", "entity"].includes(view) && hash === "#/explore")) ?? links[0];
  for (const link of links) link.ariaCurrent = link === section ? "page" : null;
  if (view && !Object.hasOwn(VIEWS, view)) throw new Error(DAMAGED);
  return (VIEWS[view] ?? propertiesView)(decoded(name), signal);
}

function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    throw new Error(DAMAGED);
  }
}

async function start() {
  await checkToken();
  if (curator.canDecide) {
    resumeQueues();
    resumeFollowing();
  }
  draw(addressedView);
}

const search = searchBox("Search all values ( / )", null, (synset) => {
  location.hash = toSynset(synset.id);
});
fill(document.getElementById("search"), search);
addEventListener("keydown", (event) => {
  if (event.key === "/" && !isTyping(event)) {
    event.preventDefault();
    search.querySelector("input").focus();
  }
});
addEventListener("hashchange", async ({ oldURL }) => {
  scrolled.set(oldURL, scrollY);
  if (takeToken()) start();
  else if (await draw(addressedView)) scrollTo(0, scrolled.get(location.href) ?? 0);
});
addEventListener("token", start);
addEventListener("storage", ({ key }) => key === "token" && start()); // from another tab
addEventListener("refused", () => {
  if (!curator.canDecide) return;
  curator.canDecide = false; // first, because checking is refused too
  start();
});
addEventListener("unhandledrejection", (event) => complain(event.reason.message));
takeToken();
start();
