"""Count the values of changed properties, and store which are categorical."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache, partial

from more_itertools import constrained_batches

from synograph.build.pools import Pools
from synograph.core.progress import Progress
from synograph.core.properties import Assessment, Distribution
from synograph.core.synsets import Value
from synograph.graph import properties, statistics
from synograph.graph.lease import Leased
from synograph.mining.categorical import SAMPLE_SIZE, assess, assess_values

PROPERTIES_PER_QUERY, VALUES_PER_QUERY = 200, 100_000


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
    read = partial(statistics.distributions, database, sample_size=SAMPLE_SIZE)
    with progress.task("Measuring properties", sum(stale.values())) as advance:
        for group in statistics.projections(stale):
            if uncounted := [iri for iri in group if stale[iri] and iri not in counted]:
                statistics.count_values(database, uncounted)
        alone = (iri for iri in stale if iri not in pools.decided)
        batches = constrained_batches(
            alone, VALUES_PER_QUERY, PROPERTIES_PER_QUERY, stale.__getitem__, strict=False
        )
        for found in database.ahead(map(read, batches)):
            _judge(database, found, pools)
            advance(sum(stale[own.iri] for own, _ in found))
        # A pool is judged once all its properties are counted.
        pooled = {each for iri in stale if iri in pools.decided for each in pools.of(iri)}
        if pooled := pooled | pools.with_families(also):
            _judge(database, read(sorted(pooled)), pools)
    statistics.drop_empty_properties(database)


def _judge(database: Leased, found: Sequence[statistics.Sampled], pools: Pools) -> None:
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

    statistics.save(database, [(own, judged(own, sample)) for own, sample in found])
