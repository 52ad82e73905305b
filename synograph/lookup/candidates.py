"""From a user's words to the stored values that they may mean."""

from dataclasses import dataclass

from more_itertools import unique_everseen

from synograph.core.properties import Property
from synograph.core.synsets import Synset
from synograph.lookup.reader import Lookup, Reader
from synograph.mining.ranking import Ranked, rank

MAX_FOUND_BY_INDEX = 5  # properties
OF_SUGGESTION = 0.9  # of its probability, since the text is one step further from it


@dataclass(frozen=True)
class Candidate:
    synset: Synset
    score: float  # from 0 to 1; only what `resolve` gives reaches its threshold
    reasons: list[str]
    values: list[str]  # exactly as the sources have them, for an IN list


def find_candidates(
    reader: Reader, text: str, property: Property | None, first: int
) -> list[Candidate]:
    if property:
        resolvers = [reader.resolver(property.iri)]
    else:
        asked = [Lookup(text, None, 10 * MAX_FOUND_BY_INDEX)]
        hits = (s.property.iri for s in (*reader.lookups(asked)[0], *reader.searches(asked)[0]))
        resolvers = list(reader.resolvers(list(unique_everseen(hits))[:MAX_FOUND_BY_INDEX]))
    found: list[Ranked[Synset]] = [each for one in resolvers for each in rank(one, text, first)]
    found += _suggested(reader, sorted(found, key=lambda each: -each.score)[:1])
    found.sort(key=lambda each: (-each.score, -each.synset.count, each.synset.id))
    best = list(unique_everseen(found, lambda each: each.synset.id))[:first]
    ids = [each.synset.id for each in best]
    values = reader.source_texts(ids, property.iri if property else None)
    return [
        Candidate(synset, score, list(reasons), own)
        for (synset, score, reasons), own in zip(best, values, strict=True)
    ]


def _suggested(reader: Reader, best: list[Ranked[Synset]]) -> list[Ranked[Synset]]:
    steps = [(one, each) for one in best for each in one.synset.suggestions]
    others = reader.synsets([each.synset for _, each in steps])
    return [
        Ranked(other, round(OF_SUGGESTION * one.score * each.probability, 3), (reason,))
        for (one, each), other in zip(steps, others, strict=True)
        if other and (reason := f"suggested for {one.synset.label}")
    ]
