"""The pools that decisions ask for, and what becomes of other decisions when those change."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from synograph.core.errors import ContradictionError
from synograph.core.partition import Partition
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import Decision, oldest_first
from synograph.decisions.kinds.mining import Mark, NotCategorical, Pooling
from synograph.decisions.proposal import ValueFinder
from synograph.graph.pools import Pool


def decided_pools(
    decisions: Collection[Decision], present: Collection[str] = ()
) -> dict[str, Pool]:
    """By the IRI of each property that is in one. Pools that share a property are one.

    The property that was named first leads, unless it is not `present` and another is. One that
    is marked as not categorical is left out.
    """
    pools = sorted(Pooling.among(decisions), key=oldest_first)
    left_out = {mark.property for mark in NotCategorical.among(decisions)}
    joined: Partition[str] = Partition()
    for decision in pools:
        for other in decision.others:
            joined.join(decision.property, other)
    named = dict.fromkeys(iri for each in pools for iri in each.properties())
    ranks = {iri: (iri not in present, place) for place, iri in enumerate(named)}
    ordered = (sorted(set(part) - left_out, key=ranks.__getitem__) for part in joined.parts())
    return {iri: tuple(pool) for pool in ordered if len(pool) > 1 for iri in pool}


def refuse_contradicting_pools(
    before: Sequence[Decision], add: Sequence[Decision], undo: Sequence[Decision]
) -> None:
    """What was decided of one property binds its whole pool. `before` has all the store's."""
    after = _amended(before, add, undo)
    for pool in set(decided_pools(after).values()) - set(decided_pools(before).values()):
        try:
            refuse_contradictions(
                [], [each.within(pool[0]) for each in after if each.property in pool]
            )
        except ContradictionError as error:
            raise ContradictionError(f"In one pool, their decisions clash. {error}") from None


def copies_for_leavers(
    before: Sequence[Decision],
    add: Sequence[Decision],
    undo: Sequence[Decision],
    decisions: Iterable[Decision],
    values: ValueFinder,
) -> Iterator[Decision]:
    """A decision made in a pool was meant for all of it. So the properties that now part from a
    decision's own get a copy, as far as it is about their values.

    `before` has all the store's decisions. `decisions` and `values` are those of one pool.
    """
    shaping = [each for each in before if each.shapes_pools]
    old, new = decided_pools(shaping), decided_pools(_amended(shaping, add, undo))
    for decision in decisions:
        own = decision.property
        parted = set(old.get(own, ())) - set(new.get(own, [own]))
        if parted and not isinstance(decision, Mark | Pooling):
            then = decided_pools([each for each in shaping if each.time <= decision.time])
            for iri in sorted(parted.intersection(then.get(own, ()))):
                if copy := decision.for_part(values.held_by(iri), values.owners):
                    yield copy.moved_to(iri)


def _amended(
    decisions: Iterable[Decision], add: Sequence[Decision], undo: Sequence[Decision]
) -> list[Decision]:
    gone = {decision.id for decision in undo}
    return [*(each for each in decisions if each.id not in gone), *add]
