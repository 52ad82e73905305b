"""Read what has been published, many questions to a query."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from synograph.core.errors import InputError
from synograph.core.filters import Filter
from synograph.core.properties import Property, meant_by, not_mined
from synograph.core.synsets import Link, Synset
from synograph.graph import properties, store_node, synsets
from synograph.graph import synsets as members
from synograph.graph.pools import published_pools
from synograph.graph.synsets import Entity, ExampleQuery, SynsetPageQuery, TextQuery
from synograph.lookup.cache import Cache
from synograph.lookup.mentions import Mention, find_mentions
from synograph.text.spelling import normalise
from synograph.workspace import Workspace

# These bring numpy, which a lookup does not wait for.
if TYPE_CHECKING:
    from synograph.graph.entities import EntityValue
    from synograph.lookup.alike import Alike
    from synograph.lookup.entities import EntityPage, EntityQuery, Explorer, Facet
    from synograph.mining.resolver import Resolver


RESOLVER_BYTES, RESOLVER_BYTES_PER_VALUE = 1 << 30, 7000
MAX_VALUES_RESOLVED, VALUES_PER_PROPERTY = 10_000, 200  # where no property is named


class Lookup(NamedTuple):
    text: str
    property: str | None  # an IRI
    first: int


class Reader:
    """Safe to share between threads. Each answer is in the position of its question."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._database = workspace.database
        self._resolvers: Cache[Resolver[Synset]] = Cache(RESOLVER_BYTES)
        self._alike: Cache[list[Alike]] = Cache(1)

    @cached_property
    def explorer(self) -> Explorer:
        from synograph.lookup.entities import Explorer

        return Explorer(self._database)

    def revision(self) -> int:
        return store_node.revision(self._database())

    def properties(
        self, categorical: bool | None = None, first: int | None = None, after: str = ""
    ) -> tuple[list[Property], int]:
        """A page in the order of IRIs, and the number on all pages."""
        return properties.page(self._database(), categorical, first, after)

    def property(self, name: str) -> Property:
        return properties.itself(self._database(), name)[0]

    def find_properties(self, names: Sequence[str]) -> list[Property | InputError | None]:
        """An ambiguous name gets its error as its answer, so that it spoils no other."""
        answers: list[Property | InputError | None] = []
        found = properties.named(self._database(), names)
        for name in names:
            try:
                answers.append(meant_by(name, found))
            except InputError as error:
                answers.append(error)
        return answers

    def commonest_values(self, queries: Sequence[tuple[str, int]]) -> list[list[tuple[str, int]]]:
        return properties.commonest_values(self._database(), queries)

    def lookups(self, lookups: Sequence[Lookup]) -> list[list[Synset]]:
        return synsets.by_text(self._database(), _with_norms(lookups))

    def searches(self, lookups: Sequence[Lookup]) -> list[list[Synset]]:
        return synsets.search(self._database(), _with_norms(lookups))

    def mentions(
        self, text: str, properties: Sequence[Property], first: int | None
    ) -> list[Mention]:
        """In these properties, or else in all."""
        iris = sorted({holder(each) for each in properties if each.synset_count})
        resolvers = map(self.resolver, iris) if properties else self.resolvers()
        return find_mentions(self._workspace, text, iris if properties else None, resolvers, first)

    def entities(self, query: EntityQuery) -> EntityPage:
        (page,) = self.explorer.pages([query])
        if isinstance(page, Exception):
            raise page
        return page

    def facets(
        self,
        property: Property,
        where: Sequence[Filter],
        parts: bool,
        first: int | None,
        narrower: bool = False,
    ) -> list[Facet]:
        from synograph.lookup.entities import FacetQuery

        if not property.synset_count:
            raise not_mined(property.name)
        query = FacetQuery(holder(property), tuple(where), parts, first, narrower)
        return self.explorer.facets(query)

    def synsets_of(self, iri: str, property: str | None, parts: bool) -> list[Synset]:
        from synograph.graph.entities import EntitySynsetsQuery

        within = None if property is None else self.property(property).iri
        (ids,) = self.explorer.synset_ids([EntitySynsetsQuery(iri, within, parts)])
        return list(filter(None, self.synsets(ids)))

    def values_of(self, iri: str, property: str | None) -> list[EntityValue]:
        from synograph.graph.entities import EntityValuesQuery

        within = None if property is None else self.property(property).iri
        ((values, _),) = self.explorer.values([EntityValuesQuery(iri, within)])
        return values

    def alike(self) -> list[Alike]:
        """Less those that are one pool already. What is found lasts while the facts do."""
        from synograph.lookup.alike import find_alike

        version = [(p.iri, p.name, p.triples, p.entropy) for p in self.properties()[0]]
        found = self._alike.fetch("all", version, lambda: find_alike(self._workspace))
        pools = published_pools(self._database())
        return [
            each for each in found if set(each.properties) - set(pools.get(each.properties[0], ()))
        ]

    def examples(self, queries: Sequence[ExampleQuery]) -> list[list[Entity]]:
        return members.examples(self._database(), queries)

    def links(self, keys: Sequence[str]) -> list[list[Link]]:
        return members.links(self._database(), keys)

    def synsets(self, ids: Sequence[str]) -> list[Synset | None]:
        return synsets.by_id(self._database(), ids)

    def narrower(self, ids: Sequence[str]) -> list[list[str]]:
        return synsets.narrower(self._database(), ids)

    def descendants(self, ids: Sequence[str]) -> list[str]:
        return synsets.descendants(self._database(), ids)

    def source_texts(self, ids: Sequence[str], iri: str | None) -> list[list[str]]:
        return synsets.source_texts(self._database(), ids, iri)

    def resolver(self, name: str) -> Resolver[Synset]:
        """A property is read once for each version, and analysed only if a text needs it."""

        def read(property: Property) -> Resolver[Synset]:
            (found,) = self.pages([SynsetPageQuery(property.iri)])
            return Resolver(found, lambda: self._workspace.miner().analyser(property))

        from synograph.mining.resolver import Resolver

        return self._resolvers.of_property(self._database(), name, read, RESOLVER_BYTES_PER_VALUE)

    def resolvers(self, first: Iterable[str] = ()) -> Iterator[Resolver[Synset]]:
        """For a text of no stated property: those of `first`, and then the smallest that fit."""
        mined = [
            each for each in self.properties()[0] if each.synset_count and holder(each) == each.iri
        ]
        chosen = dict.fromkeys(first)
        spent = 0
        for each in sorted(mined, key=lambda each: each.values):
            spent += each.values + VALUES_PER_PROPERTY
            if spent <= MAX_VALUES_RESOLVED:
                chosen[each.iri] = None
        return map(self.resolver, chosen)

    def pages(self, queries: Sequence[SynsetPageQuery]) -> list[list[Synset]]:
        return synsets.by_property(self._database(), queries)

    def totals(self, queries: Sequence[SynsetPageQuery]) -> list[int]:
        return synsets.totals(self._database(), queries)

    def all_synsets(self, names: Sequence[str]) -> Iterator[Synset]:
        """Those of the named properties or else of all, holding one property at a time."""
        chosen = [self.property(name) for name in names] or self.properties()[0]
        iris = sorted({holder(each) for each in chosen if each.synset_count})
        return (synset for iri in iris for synset in self.pages([SynsetPageQuery(iri)])[0])


def holder(property: Property) -> str:
    """The IRI of the property that holds its synsets."""
    return property.pool[0] if property.pool else property.iri


def _with_norms(lookups: Sequence[Lookup]) -> list[TextQuery]:
    return [TextQuery(text, normalise(text), iri, first) for text, iri, first in lookups]
