// A property's synsets, with one of them open.

import { h } from "../dom.js";
import { redraw } from "../drawing.js";
import { toSynset } from "../links.js";
import { propertyHeading } from "./heading.js";
import { listingOf } from "./listing.js";
import { fetchSynset, synsetCard } from "./synset.js";

export async function propertyView(iri, signal) {
  const listing = listingOf(iri);
  const heading = await propertyHeading(iri, "Synsets");
  const first = (await listing.load()) ?? (await listing.commonest());
  if (!first) {
    addEventListener("built", redraw, { signal });
    return [heading, h("p.empty", "This property has not been mined.")];
  }
  return [heading, columns(listing, await fetchSynset(first.id), signal)];
}

export async function synsetView(id, signal) {
  const synset = await fetchSynset(id);
  const listing = listingOf(synset.property.iri);
  const [heading] = await Promise.all([propertyHeading(synset.property.iri, "Synsets"), listing.loadUnlessClicked(id)]);
  return [heading, columns(listing, synset, signal)];
}

function columns(listing, open, signal) {
  if (signal.aborted) return null; // the listing may be another view's by now
  // The address names the open synset, so that it stays open when a decision reorders the list.
  addEventListener("built", redraw, { signal });
  history.replaceState(null, "", toSynset(open.id));
  return h("div.columns", listing.around(open.id, signal), synsetCard(open));
}
