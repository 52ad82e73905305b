"""Count the values of changed properties, and store which are categorical."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from more_itertools import chunked

from synograph.build.pools import Pools
from synograph.core.progress import Progress
from synograph.core.properties import Assessment, Distribution
from synograph.core.synsets import Value
from synograph.graph import properties, statistics
from synograph.graph.lease import Leased
from synograph.mining.categorical import SAMPLE_SIZE, assess, assess_values

PROPERTIES_PER_QUERY = 200


def measure(
    database: Leased, progress: Progress, also: Collection[str] = (), counted: Collection[str] = ()
) -> None:
    """Those whose facts have changed, `also` those named, and all that are pooled with either.

    The values of the `counted` ones have their right counts already.
    """
    stale = statistics.stale_properties(database)
    if not stale and not also:
        return
    # Before a property is marked as measured, so that an interrupted run names it too.
    statistics.name_properties(database)
    pools = Pools(database)
    with progress.task("Measuring properties", sum(stale.values())) as advance:
        for group in statistics.projections(stale):
            if uncounted := [iri for iri in group if stale[iri] and iri not in counted]:
                statistics.count_values(database, uncounted)
            for iris in chunked(group, PROPERTIES_PER_QUERY):
                _judge(database, [iri for iri in iris if iri not in pools.decided], pools)
                advance(sum(stale[iri] for iri in iris))
        # A pool is judged once all its properties are counted.
        pooled = {each for iri in stale if iri in pools.decided for each in pools.of(iri)}
        _judge(database, sorted(pooled | pools.with_families(also)), pools)
    statistics.drop_empty_properties(database)


def _judge(database: Leased, iris: Sequence[str], pools: Pools) -> None:
    def values(iri: str) -> list[Value]:
        return properties.values(database, [iri], pools.decided)[iri]

    @cache
    def of_pool(leader: str) -> Assessment:
        return assess_values(values(leader))

    def judged(own: Distribution, sample: Sequence[Value]) -> Assessment:
        if own.iri not in pools.decided:
            return assess(own, sample, lambda: values(own.iri))
        verdict = of_pool(pools.of(own.iri)[0])
        return replace(assess(own, sample), categorical=verdict.categorical, reason=verdict.reason)

    if iris:
        found = statistics.distributions(database, iris, SAMPLE_SIZE)
        statistics.save(database, [(own, judged(own, sample)) for own, sample in found])
