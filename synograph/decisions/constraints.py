"""What a property's decisions demand of its groups, and which of them cannot all hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from synograph.core.errors import ContradictionError
from synograph.core.partition import Partition
from synograph.core.paths import Edge, surest_path
from synograph.decisions.decision import BONDS, MARKS, NAMES, Decision


class Constraints:
    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.bonds: list[Edge[Decision]] = []  # pairs that must be together
        self.barriers: list[Edge[Decision]] = []  # pairs that must be apart
        self.ignored: dict[str, Decision] = {}
        self.detached: dict[str, Decision] = {}  # values that no mined link may hold
        for decision in decisions:
            keys = decision.value_keys()
            if decision.kind in BONDS:
                self.bonds += (Edge(key, keys[0], 1.0, decision) for key in keys[1:])
            if decision.kind in ("separate", "eject"):
                self.barriers.append(Edge(keys[0], keys[1], 1.0, decision))
            if decision.kind in ("eject", "ignore"):
                self.detached[keys[0]] = decision
            if decision.kind == "ignore":
                self.ignored[keys[0]] = decision

        self._barriers_at: dict[str, list[tuple[str, Decision]]] = defaultdict(list)
        for one, other, _, decision in self.barriers:
            self._barriers_at[one].append((other, decision))
            self._barriers_at[other].append((one, decision))
        self.bound = self.partition()

    def partition(self) -> Partition[str]:
        """A new one, which has only what the bonds join."""
        parts: Partition[str] = Partition()
        for bond in self.bonds:
            parts.join(bond.one, bond.other)
        return parts

    def chain(self, one: str, other: str) -> list[Decision]:
        """The decisions that bind two values, perhaps through others."""
        return list(dict.fromkeys(edge.why for edge in surest_path(self.bonds, one, other)))

    def barrier(self, ours: Iterable[str], theirs: Iterable[str]) -> Decision | None:
        """A decision that forbids putting these two sets of values together."""
        facing = {
            other: decision
            for key in self._with_bound(ours)
            for other, decision in self._barriers_at.get(key, ())
        }
        found = (facing[key] for key in self._with_bound(theirs) if key in facing)
        return next(found, None) if facing else None

    def _with_bound(self, keys: Iterable[str]) -> list[str]:
        heads = dict.fromkeys(self.bound.part(key)[0] for key in keys)
        return [key for head in heads for key in self.bound.part(head)]


def refuse_contradictions(standing: Sequence[Decision], new: Sequence[Decision]) -> None:
    """All of them are about one property."""
    fresh = {decision.id for decision in new}
    for clash in _clashes([*standing, *new]):
        if refused := [decision for decision in clash if decision.id in fresh]:
            raise ClashError(refused[0], [each for each in clash if each is not refused[0]])


class ClashError(ContradictionError):
    """Undoing `rivals[0]` would end this clash. `also` would have to go too."""

    def __init__(
        self, refused: Decision, rivals: Sequence[Decision], also: Sequence[Decision] = ()
    ) -> None:
        cited = " together with ".join(decision.citation() for decision in rivals)
        remedy = "that" if len(rivals) == 1 else "one of them"
        more = f" Also in the way: {', '.join(each.citation() for each in also)}." if also else ""
        super().__init__(
            f"Cannot {refused.summary()}: it contradicts {cited}. Undo {remedy} first.{more}"
        )
        self.refused, self.rivals = refused, rivals


def _clashes(decisions: Sequence[Decision]) -> Iterator[list[Decision]]:
    constraints = Constraints(decisions)
    for one, other, _, decision in constraints.barriers:
        if constraints.bound.together(one, other):
            yield [decision, *constraints.chain(one, other)]
    for decision in decisions:
        for ignoring in filter(None, map(constraints.ignored.get, decision.value_keys())):
            # An earlier label or variant passes to the rest of the synset.
            is_later = decision.time > ignoring.time
            if decision.kind in BONDS or (decision.kind in NAMES and is_later):
                yield [ignoring, decision]
    yield from _rivalries(decisions)


def _rivalries(decisions: Sequence[Decision]) -> Iterator[list[Decision]]:
    marks = []
    by_text: dict[str, list[Decision]] = defaultdict(list)
    for decision in decisions:
        if decision.kind in ("variant", "reject-expression"):
            by_text[decision.text.casefold()].append(decision)
        if decision.kind in MARKS:
            marks.append(decision)

    # A text is rejected, or else is the variant of one value.
    for rivals in (*by_text.values(), marks):
        for first, second in combinations(rivals, 2):
            if (first.kind, first.value_keys()) != (second.kind, second.value_keys()):
                yield [first, second]
