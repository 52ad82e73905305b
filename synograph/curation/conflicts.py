"""Make way for a decision, by undoing as little as can be of those that it contradicts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from synograph.decisions.constraints import ClashError, refuse_contradictions
from synograph.decisions.decision import Decision


class DecisionPlan(NamedTuple):
    asked: list[Decision]
    replaced: list[Decision]  # standing ones that have to go
    remnants: list[Decision]  # what still holds of those


def settle(
    propose: Callable[[list[Decision]], list[Decision]],
    standing: Sequence[Decision],
    replacing: bool,
) -> DecisionPlan:
    """`propose` is given the decisions that are left. A refusal names all that would have to go."""
    left = {decision.id: decision for decision in standing}
    first: ClashError | None = None
    while True:
        try:
            asked = propose(list(left.values()))
            new = [decision for decision in asked if decision.id not in left]
            refuse_contradictions(list(left.values()), new)
            break
        except ClashError as clash:
            first = first or clash
            rival = next((each for each in clash.rivals if each.id in left), None)
            if not rival:  # what is asked contradicts itself
                raise
            del left[rival.id]
            if remnant := _remnant(rival, clash.refused):
                left.setdefault(remnant.id, remnant)

    replaced = [decision for decision in standing if decision.id not in left]
    if first and not replacing:
        also = [decision for decision in replaced if decision not in first.rivals]
        raise ClashError(first.refused, first.rivals, also)
    stood = {decision.id for decision in standing}
    return DecisionPlan(asked, replaced, [each for id, each in left.items() if id not in stood])


def _remnant(rival: Decision, winner: Decision) -> Decision | None:
    """A bond among many values still holds among those that do not leave."""
    keys = rival.value_keys()
    leaving = next((key for key in winner.value_keys() if key in keys), None)
    return rival.narrowed(set(keys) - {leaving}) if leaving else None
