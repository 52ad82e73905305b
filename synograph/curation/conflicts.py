"""Make way for a decision by replacing as little as can be. Undoing it brings that back."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from synograph.decisions.constraints import ClashError, refuse_contradictions
from synograph.decisions.decision import Decision, oldest_first


class DecisionPlan(NamedTuple):
    asked: list[Decision]  # as they will stand
    replaced: list[Decision]  # standing ones that have to go
    standing: list[Decision]  # all, afterwards


def settle(
    propose: Callable[[list[Decision]], list[Decision]],
    standing: Sequence[Decision],
    replacing: bool,
) -> DecisionPlan:
    """`propose` is given the decisions that are left. A refusal names all that would have to go."""
    left = {decision.id: decision for decision in standing}
    refusal: ClashError | None = None
    while True:
        try:
            asked = propose(list(left.values()))
            new = [decision for decision in asked if decision.id not in left]
            refuse_contradictions(list(left.values()), new)
            break
        except ClashError as clash:
            rival = next((each for each in clash.rivals if each.id in left), None)
            if not rival:  # what is asked contradicts itself
                raise
            if not (refusal or replacing or clash.refused.revises(rival)):
                refusal = clash
            del left[rival.id]
            if remnant := _remnant(rival, clash.refused):
                left.setdefault(remnant.id, remnant)

    replaced = [decision for decision in standing if decision.id not in left]
    if refusal:
        also = [decision for decision in replaced if decision not in refusal.rivals]
        raise ClashError(refusal.refused, refusal.rivals, also)
    for decision in asked:
        left.setdefault(decision.id, decision)
    for loser in replaced:
        keys = set(loser.value_keys())
        winner = next((each for each in asked if keys.intersection(each.value_keys())), asked[0])
        left[winner.id] = left[winner.id].in_place_of(loser)
    ids = dict.fromkeys(decision.id for decision in asked)
    return DecisionPlan([left[id] for id in ids], replaced, list(left.values()))


def with_restored(standing: Sequence[Decision], replaced: Iterable[Decision]) -> list[Decision]:
    """One that a standing decision contradicts stays replaced, and now waits for that one."""
    left = {decision.id: decision for decision in standing}
    for whole in replaced:
        for each in list(left.values()):
            if each.property == whole.property and each.stems_from(whole):
                del left[each.id]
        decision: Decision | None = whole
        while decision and decision.id not in left:
            try:
                refuse_contradictions(list(left.values()), [decision])
                left[decision.id] = decision
            except ClashError as clash:
                winner = max(clash.rivals, key=oldest_first)
                left[winner.id] = winner.in_place_of(decision)
                decision = _remnant(decision, winner)
    return list(left.values())


def _remnant(rival: Decision, winner: Decision) -> Decision | None:
    """A bond among many values still holds among those that do not leave."""
    keys = rival.value_keys()
    leaving = next((key for key in winner.value_keys() if key in keys), None)
    return rival.narrowed(set(keys) - {leaving}) if leaving else None
