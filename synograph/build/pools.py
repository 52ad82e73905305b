"""The pools that are decided, beside those that are published."""

from collections.abc import Iterable

from synograph.core.partition import Partition
from synograph.decisions import storage
from synograph.decisions.kinds.mining import Mark, Pooling
from synograph.decisions.pools import decided_pools
from synograph.graph import properties
from synograph.graph.database import Database
from synograph.graph.pools import Pool, published_pools


class Pools:
    def __init__(self, database: Database) -> None:
        pools, published = storage.of_kind(database, Pooling), published_pools(database)
        self.named = {iri for decision in pools for iri in decision.properties()}
        self.marks = {mark.property: mark for mark in storage.of_kind(database, Mark)}
        present = properties.present(database, sorted(self.named))
        decided = decided_pools([*pools, *self.marks.values()], present)
        self.decided = {iri: pool for iri, pool in decided.items() if pool[0] in present}
        self.changing = {
            iri for iri in present | published.keys() if self.decided.get(iri) != published.get(iri)
        }
        self._families: Partition[str] = Partition()
        for iri, pool in (*self.decided.items(), *published.items()):
            self._families.join(pool[0], iri)

    def of(self, iri: str) -> Pool:
        """A property that is in none is a pool of one."""
        return self.decided.get(iri, (iri,))

    def family(self, iri: str) -> list[str]:
        """Those that are or were pooled with it. They trade synsets, so are published together."""
        return self._families.part(iri)

    def with_families(self, iris: Iterable[str]) -> set[str]:
        return {each for iri in iris for each in self.family(iri)}
