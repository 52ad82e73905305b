"""Make properties ready for mining: pool their values, split their lists, and add advice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from synograph.advice.storage import advice_on
from synograph.build.pools import Pools
from synograph.build.tasks import Job
from synograph.core.digests import digest
from synograph.core.facts import local_name
from synograph.core.properties import PropertyName
from synograph.core.synsets import Value
from synograph.decisions import storage
from synograph.decisions.kinds.mining import Parts
from synograph.graph import properties
from synograph.graph.database import Database
from synograph.mining.knowledge import SameAs
from synograph.mining.lists import parts, separators
from synograph.mining.miner import Miner
from synograph.mining.pipeline import Mined
from synograph.publish.write import MinedProperty


class Planner:
    def __init__(
        self, database: Database, miner: Miner, pools: Pools, published: Mapping[str, str]
    ) -> None:
        """A property whose fingerprint is `published` is not mined again."""
        self._database, self._miner = database, miner
        self._pools, self._published = pools, published
        # By leader and by value. The latest decision counts.
        self._corrections: dict[str, dict[str, Sequence[str]]] = defaultdict(dict)
        for decision in storage.of_kind(database, Parts):
            leader = pools.of(decision.property)[0]
            self._corrections[leader][decision.within(leader).value_keys()[0]] = decision.parts

    def changed(self, batch: Sequence[PropertyName]) -> list[tuple[Job, str]]:
        """Those that are to be mined, each with its fingerprint."""
        values = properties.values(
            self._database, [each.iri for each in batch], self._pools.decided
        )
        values = {iri: self._with_parts(iri, own) for iri, own in values.items()}
        advice = advice_on(self._database, values)
        jobs = (
            Job(
                PropertyName(p.iri, p.name), values[p.iri], advice[p.iri], self._same(values[p.iri])
            )
            for p in batch
        )
        found = ((job, self._fingerprint(job)) for job in jobs)
        return [(job, new) for job, new in found if new != self._published.get(job.property.iri)]

    def draft(self, property: PropertyName, mined: Mined, fingerprint: str) -> MinedProperty:
        return MinedProperty(property, mined, fingerprint, self._pools.of(property.iri))

    def values(self, property: PropertyName) -> list[Value]:
        """As mining gets them."""
        own = properties.values(self._database, [property.iri], self._pools.decided)[property.iri]
        return parts.for_mining(self._with_parts(property.iri, own))

    def empty(self, iri: str) -> MinedProperty:
        """For one that is withdrawn, or whose leader takes its synsets."""
        return MinedProperty(
            PropertyName(iri, local_name(iri)), Mined([], []), None, self._pools.of(iri)
        )

    def _same(self, values: Sequence[Value]) -> SameAs:
        iris = [value.iri for value in values if value.iri]
        return properties.same_as(self._database, iris) if iris else ()

    def _fingerprint(self, job: Job) -> str:
        property, values, advice, same_as = job
        return digest(
            (
                self._miner.fingerprint(values, advice),
                separators.VERSION,
                property.name,
                same_as,
                self._pools.of(property.iri),
                sorted((value.key, value.shares) for value in values if value.shares),
                sorted(self._corrections[property.iri].items()),
            )
        )

    def _with_parts(self, iri: str, values: Sequence[Value]) -> list[Value]:
        texts = parts.listed_texts(values) if self._miner.splits_lists else {}
        return parts.with_parts(iri, values, texts | self._corrections[iri])
