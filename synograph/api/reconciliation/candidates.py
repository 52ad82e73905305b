"""Read a batch of queries, and rank the synsets that each may mean."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError
from rapidfuzz import fuzz

from synograph.api.backend import Backend
from synograph.api.errors import HttpError, LimitError
from synograph.api.limits import MAX_TEXT_LENGTH
from synograph.core.errors import InputError
from synograph.core.synsets import Synset
from synograph.lookup.reader import Lookup
from synograph.text.spelling import normalise

MAX_QUERIES = 100
MAX_TYPES = 10  # in a batch: each may have to be learned
MAX_CANDIDATES = 25

SURE = 90  # from here on, a lone candidate is a match
LOOK_ALIKE = 50  # the most for a synset that only resembles the text: male, for female
ANOTHER_SPELLING = 99
GENERATED = 80


class Query(BaseModel):
    """A synset has no properties to filter by, and only one type, so other fields are ignored."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: str = ""
    type: str | list[str] | None = None
    limit: int = Field(5, ge=0)

    @property
    def types(self) -> list[str]:
        names = self.type if isinstance(self.type, list) else [self.type]
        return [name for name in dict.fromkeys(names) if name]


_BATCH = TypeAdapter(dict[str, Query])


def parse_batch(text: str) -> dict[str, Query]:
    try:
        batch = _BATCH.validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("queries", *first["loc"][:2])))
        raise InputError(f"{place}: {first['msg']}.") from None
    types = {name for query in batch.values() for name in query.types}
    if len(batch) > MAX_QUERIES or len(types) > MAX_TYPES:
        message = f"A batch may have at most {MAX_QUERIES} queries, of {MAX_TYPES} types."
        raise HttpError(413, LimitError.code, message)
    return batch


class Candidate(NamedTuple):
    synset: Synset
    score: float  # up to 100
    match: bool = False


Scores = dict[Lookup, list[Candidate]]


def find_candidates(synograph: Backend, batch: Mapping[str, Query]) -> dict[str, list[Candidate]]:
    names = {name for query in batch.values() for name in query.types}
    types = {name: synograph.property(name) for name in names}
    iris = {name: (each.pool or [each.iri])[0] for name, each in types.items()}  # a pool's leader
    asked = {
        key: [
            Lookup(query.query, iris.get(name), MAX_CANDIDATES)
            for name in query.types or [""]
            # One cell of prose must not fail a column.
            if query.query.strip() and len(query.query) <= MAX_TEXT_LENGTH
        ]
        for key, query in batch.items()
    }
    scores: Scores = {}
    for find in (_by_meaning, _by_id, _by_looks):
        open_ones = {each for own in asked.values() for each in own if not scores.get(each)}
        if open_ones:
            scores |= find(synograph, list(open_ones))
    return {
        key: _ranked([each for lookup in own for each in scores[lookup]], batch[key].limit)
        for key, own in asked.items()
    }


def _by_meaning(synograph: Backend, lookups: Sequence[Lookup]) -> Scores:
    """Unseen spellings are resolved within a property only, since its values teach the rules."""
    scores: Scores = {}
    by_property: dict[str | None, list[Lookup]] = defaultdict(list)
    for lookup in lookups:
        by_property[lookup.property].append(lookup)
    for iri, own in by_property.items():
        if iri:
            matches = synograph.resolve([lookup.text for lookup in own], iri)
            for lookup, match in zip(own, matches, strict=True):
                scores[lookup] = [Candidate(match.synset, 100 * match.score)] if match else []
        else:
            for lookup, found in zip(own, synograph.reader.lookups(own), strict=True):
                scores[lookup] = [Candidate(each, _directness(lookup, each)) for each in found]
    return scores


def _directness(lookup: Lookup, synset: Synset) -> float:
    if any(member.text == lookup.text for member in synset.members):
        return 100
    norm = normalise(lookup.text)
    observed = any(member.norm == norm for member in synset.members)
    return ANOTHER_SPELLING if observed else GENERATED


def _by_id(synograph: Backend, lookups: Sequence[Lookup]) -> Scores:
    found = synograph.reader.synsets([lookup.text for lookup in lookups])
    return {
        lookup: [Candidate(synset, 100)]
        for lookup, synset in zip(lookups, found, strict=True)
        if synset and lookup.property in (None, synset.property.iri)
    }


def _by_looks(synograph: Backend, lookups: Sequence[Lookup]) -> Scores:
    def closeness(text: str, synset: Synset) -> float:
        ratios = (fuzz.ratio(text, each.text, processor=str.casefold) for each in synset.members)
        return LOOK_ALIKE * max(ratios) / 100

    return {
        lookup: [Candidate(each, closeness(lookup.text, each)) for each in found]
        for lookup, found in zip(lookups, synograph.reader.searches(lookups), strict=True)
    }


def _ranked(candidates: Sequence[Candidate], limit: int) -> list[Candidate]:
    """A client applies a match without asking, so a text with two meanings has none."""
    distinct = {each.synset.id: each for each in candidates}.values()
    ranked = sorted(distinct, key=lambda each: (-each.score, -each.synset.count, each.synset.id))
    if len(ranked) == 1 and ranked[0].score >= SURE:
        ranked = [ranked[0]._replace(match=True)]
    return ranked[: min(limit, MAX_CANDIDATES)]
