"""The pools that decisions ask for."""

from collections.abc import Collection, Iterable, Sequence

from synograph.core.errors import ContradictionError
from synograph.core.partition import Partition
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import Decision, oldest_first
from synograph.decisions.kinds.mining import Pooling
from synograph.graph.pools import Pool


def decided_pools(decisions: Iterable[Decision], present: Collection[str] = ()) -> dict[str, Pool]:
    """By the IRI of each property that is in one. Pools that share a property are one.

    The property that was named first leads, unless it is not `present` and another is.
    """
    pools = Pooling.among(sorted(decisions, key=oldest_first))
    joined: Partition[str] = Partition()
    for decision in pools:
        for other in decision.others:
            joined.join(decision.property, other)
    named = dict.fromkeys(iri for each in pools for iri in each.properties())
    ranks = {iri: (iri not in present, place) for place, iri in enumerate(named)}
    ordered = (tuple(sorted(part, key=ranks.__getitem__)) for part in joined.parts())
    return {iri: pool for pool in ordered for iri in pool}


def refuse_contradicting_pools(decisions: Sequence[Decision], new: Sequence[Decision]) -> None:
    """What was decided of one property binds its whole pool. `decisions` include the new ones."""
    pools = decided_pools(decisions)
    for pool in {pools[each.property] for each in Pooling.among(new)}:
        try:
            refuse_contradictions(
                [], [each.within(pool[0]) for each in decisions if each.property in pool]
            )
        except ContradictionError as error:
            raise ContradictionError(f"In one pool, their decisions clash. {error}") from None
