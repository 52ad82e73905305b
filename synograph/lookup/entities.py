"""Faceted search: the entities that pass filters, and their counts by synset.

Each synset's entities are read once for each version of its property. Filters are then set
operations in memory, and a page is a slice of a sorted list.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
from more_itertools import constrained_batches
from numpy.typing import NDArray

from synograph.core.errors import NotFoundError
from synograph.core.filters import Filter
from synograph.core.paths import reachable
from synograph.core.synsets import Synset
from synograph.graph import entities, synsets
from synograph.graph.database import Database, TornReadError, retried
from synograph.graph.entities import (
    EVERY,
    EntitySynsetsQuery,
    EntityValue,
    EntityValuesQuery,
    Nodes,
    Scope,
    Source,
)
from synograph.graph.synsets import Entity
from synograph.lookup.cache import Cache

K = TypeVar("K", bound=Hashable)
T = TypeVar("T")

CACHE_BYTES = 256 << 20
ENTRY_BYTES = 1000  # what Python spends on a small record
STRING_BYTES = 60  # and on a string, beside its characters
FACTS_AT_ONCE = 500_000
# Following one entity's edges costs as much as reading this many facts of a property.
FACTS_PER_ENTITY = 20

NOBODY: Nodes = np.empty(0, np.int64)


@dataclass(frozen=True)
class EntityPage:
    entities: list[Entity]  # in the order of their IRIs
    total: int  # on all pages
    has_more: bool  # if so, pass the last one's IRI as `after`


@dataclass(frozen=True)
class Facet:
    synset: Synset
    count: int  # of the entities that pass the filters and have the synset


class EntityQuery(NamedTuple):
    where: tuple[Filter, ...]
    parts: bool
    first: int
    after: str = ""


class FacetQuery(NamedTuple):
    property: str  # the IRI that holds the synsets
    where: tuple[Filter, ...]
    parts: bool
    first: int | None
    narrower: bool = False  # whether a synset's kinds count for it too


class Explorer:
    """Safe to share between threads. Each answer is in the position of its question."""

    def __init__(self, database: Callable[[], Database]) -> None:
        self._database = database
        self._cache: Cache[Any] = Cache(CACHE_BYTES)

    def entities(self, iris: Sequence[str]) -> list[Entity | None]:
        return list(map(entities.by_iri(self._database(), iris).get, iris))

    def synset_ids(self, queries: Sequence[EntitySynsetsQuery]) -> list[list[str]]:
        return entities.synset_ids(self._database(), queries)

    def values(self, queries: Sequence[EntityValuesQuery]) -> list[tuple[list[EntityValue], int]]:
        return entities.values(self._database(), queries)

    def pages(self, queries: Sequence[EntityQuery]) -> list[EntityPage | NotFoundError]:
        """An unknown id gets its error as its answer, so that it spoils no other."""
        where = [each for query in queries for each in query.where]
        found = self._read(where, None, lambda reading: reading.pages(queries))
        shown = {iri for query, (iris, _) in found.items() for iri in iris[: query.first]}
        named = entities.by_iri(self._database(), list(shown))

        def page(query: EntityQuery) -> EntityPage:
            iris, total = found[query]
            own = [named[iri] for iri in iris[: query.first] if iri in named]
            return EntityPage(own, total, len(iris) > query.first)

        return [page(query) if query in found else _unknown_id() for query in queries]

    def facets(self, query: FacetQuery) -> list[Facet]:
        return self._read(query.where, query.property, lambda reading: reading.facets(query))

    def _read(
        self, where: Iterable[Filter], property: str | None, work: Callable[["_Reading"], T]
    ) -> T:
        """Again, if a commit came between its queries."""
        database, ids = self._database(), sorted({id for each in where for id in each.any_of})

        def attempt() -> T:
            reading = _Reading(database, self._cache, entities.scope(database, ids, property))
            answer = work(reading)
            if reading.is_fresh and entities.scope(database, ids, property) != reading.scope:
                raise TornReadError("These synsets are being published. Try again.")
            return answer

        return retried(attempt)


def _unknown_id() -> NotFoundError:
    return NotFoundError("A filter has an id that no synset of this store has ever had.")


class _Index(NamedTuple):
    """Every pair of an entity and a synset of one property."""

    ids: list[str]
    nodes: Nodes
    places: Nodes  # of each node's synset among the ids


class _Reading:
    """The work of one answer, on the versions in its scope."""

    def __init__(self, database: Database, cache: Cache[Any], scope: Scope) -> None:
        self._database, self._cache, self.scope = database, cache, scope
        self.is_fresh = False  # whether anything came from the store and not from the cache

    def pages(self, queries: Sequence[EntityQuery]) -> dict[EntityQuery, tuple[list[str], int]]:
        """For each that can be answered, its IRIs with one more if there is one, and its total."""
        pages = {}
        listed = []
        for query in filter(lambda each: self._knows(each.where), queries):
            if all(each.exclude for each in query.where):
                _, barred = self._selection(query.where, query.parts)
                pages[query] = entities.all_but(
                    self._database, barred, min(query.first + 1, EVERY), query.after
                )
            else:
                listed.append(query)
        for batch in constrained_batches(
            listed,
            FACTS_AT_ONCE,
            get_len=lambda query: sum(source.facts for source in self._sources(query.where)),
            strict=False,
        ):
            lists = self._sorted_iris([(query.where, query.parts) for query in batch])
            for query in batch:
                iris = lists[query.where, query.parts]
                start = bisect_right(iris, query.after)
                pages[query] = iris[start : start + query.first + 1], len(iris)
        return pages

    def facets(self, query: FacetQuery) -> list[Facet]:
        property = self.scope.property
        if not self._knows(query.where):
            raise _unknown_id()
        if not property:
            return []
        counts = self._cached(
            "counts",
            {query: (property, self._sources(query.where))},
            lambda _: [self._counts(property, query)],
            lambda found: 2 * STRING_BYTES * len(found),
        )[query]
        ids = sorted(counts, key=lambda id: (-counts[id], id))[: query.first]
        records = self._cached(
            "synset",
            dict.fromkeys(ids, property.version),
            lambda missing: synsets.by_id(self._database, missing),
            _synset_bytes,
        )
        return [Facet(record, counts[id]) for id in ids if (record := records[id])]

    def _counts(self, property: Source, query: FacetQuery) -> dict[str, int]:
        admitted, barred = self._selection(query.where, query.parts)
        key = property.id, query.parts
        needs_index = query.narrower or self._cache.get(("index", key), property.version)
        if admitted is not None and not needs_index:
            if not len(admitted):
                return {}
            if FACTS_PER_ENTITY * len(admitted) < property.facts:
                return entities.facet(self._database, admitted, *key)
        index = self._cached(
            "index",
            {key: property.version},
            lambda _: [_index(entities.of_property(self._database, *key))],
            lambda made: 2 * made.nodes.nbytes + STRING_BYTES * len(made.ids),
        )[key]
        passing = (
            ~np.isin(index.nodes, barred) if admitted is None else np.isin(index.nodes, admitted)
        )
        if query.narrower:
            return _rolled_up(index, passing, synsets.hierarchy(self._database, property.id))
        counts = np.bincount(index.places[passing])
        return {index.ids[place]: int(counts[place]) for place in np.flatnonzero(counts)}

    def _sorted_iris(
        self, selections: Sequence[tuple[tuple[Filter, ...], bool]]
    ) -> dict[tuple[tuple[Filter, ...], bool], list[str]]:
        def read(missing: Sequence[tuple[tuple[Filter, ...], bool]]) -> list[list[str]]:
            for parts in {parts for _, parts in missing}:  # in one query, not one for each
                self._nodes(
                    [each for where, own in missing if own == parts for each in where], parts
                )
            sets = (self._selection(where, parts)[0] for where, parts in missing)
            found = entities.iris(
                self._database, [NOBODY if each is None else each for each in sets]
            )
            return list(map(sorted, found))

        versions = {(where, parts): self._sources(where) for where, parts in selections}
        return self._cached(
            "iris", versions, read, lambda iris: sum(map(len, iris)) + STRING_BYTES * len(iris)
        )

    def _selection(self, where: Sequence[Filter], parts: bool) -> tuple[Nodes | None, Nodes]:
        """Those that pass, unless no filter admits any by name, and those that a filter bars."""
        nodes = self._nodes(where, parts)

        def union(filters: Iterable[Filter]) -> Nodes:
            sets = [nodes[source.id] for source in self._sources(filters)]
            return sets[0] if len(sets) == 1 else np.unique(np.concatenate([NOBODY, *sets]))

        barred = union(each for each in where if each.exclude)
        if not (wanted := [union([each]) for each in where if not each.exclude]):
            return None, barred
        common = reduce(lambda ours, theirs: ours[np.isin(ours, theirs)], sorted(wanted, key=len))
        return common[~np.isin(common, barred)], barred

    def _nodes(self, where: Iterable[Filter], parts: bool) -> dict[str, Nodes]:
        return self._cached(
            ("nodes", parts),
            {source.id: source.version for source in self._sources(where)},
            lambda missing: entities.of_synsets(self._database, missing, parts),
            lambda nodes: nodes.nbytes,
        )

    def _knows(self, where: Iterable[Filter]) -> bool:
        return all(id in self.scope.synsets for each in where for id in each.any_of)

    def _sources(self, where: Iterable[Filter]) -> list[Source]:
        return [found for each in where for id in each.any_of if (found := self.scope.synsets[id])]

    def _cached(
        self,
        kind: Hashable,
        versions: dict[K, Any],
        read: Callable[[list[K]], Sequence[T]],
        size: Callable[[T], int],
    ) -> dict[K, T]:
        """What the cache lacks is read at once."""
        known = ((key, self._cache.get((kind, key), versions[key])) for key in versions)
        found = {key: value for key, value in known if value is not None}
        if missing := [key for key in versions if key not in found]:
            self.is_fresh = True
            for key, value in zip(missing, read(missing), strict=True):
                found[key] = value
                if (weight := ENTRY_BYTES + size(value)) <= CACHE_BYTES // 2:
                    self._cache.put((kind, key), versions[key], value, weight)
        return found


def _index(by_synset: dict[str, Nodes]) -> _Index:
    sizes = np.array([len(nodes) for nodes in by_synset.values()], np.int64)
    places = np.repeat(np.arange(len(sizes)), sizes)
    return _Index(list(by_synset), np.concatenate([NOBODY, *by_synset.values()]), places)


def _rolled_up(
    index: _Index, passing: NDArray[np.bool_], above: Mapping[str, Sequence[str]]
) -> dict[str, int]:
    """An entity that has two kinds of one thing counts once for it."""
    starts = index.places[passing].searchsorted(np.arange(1, len(index.ids)))
    held: dict[str, list[Nodes]] = defaultdict(list)
    for id, nodes in zip(index.ids, np.split(index.nodes[passing], starts), strict=False):
        for each in (id, *reachable(above, id)) if len(nodes) else ():
            held[each].append(nodes)
    return {id: len(np.unique(np.concatenate(own))) for id, own in held.items()}


def _synset_bytes(synset: Synset | None) -> int:
    if not synset:
        return 0
    texts = [each.text for each in synset.members] + [each.text for each in synset.expressions]
    return sum(ENTRY_BYTES // 2 + len(text) for text in texts)
