"""What a property's decisions demand of its synsets, and which of them cannot all hold."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from synograph.core.errors import ContradictionError
from synograph.core.partition import Partition
from synograph.core.paths import Edge, surest_path
from synograph.core.synsets import Group
from synograph.decisions.decision import Decision, Term

Clash = list[Decision]  # they cannot all hold


class Constraint(Decision):
    """A decision that binds the synsets of its property."""

    @abstractmethod
    def constrain(self, constraints: "Constraints") -> None:
        """Add what it demands."""

    def clashes(self, constraints: "Constraints") -> Iterable[Clash]:
        """`constraints` have the demands of all the property's decisions, and so its own."""
        return ()


class Departure(NamedTuple):
    """A value left its synset. `heir` is a member that stayed, if the decision names one."""

    time: str
    heir: Term | None


class Constraints:
    """Of decisions that are given the oldest first. Values are named by their keys."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.bonds: list[Edge[Decision]] = []  # pairs that must be together
        self.bound: Partition[str] = Partition()  # what the bonds join
        self.barriers: list[Edge[Decision]] = []  # pairs that must be apart
        self.detached: dict[str, Decision] = {}  # values that no mined link may hold
        self.departures: dict[str, list[Departure]] = defaultdict(list)
        self.ignored: dict[str, Decision] = {}
        self.labels: list[Decision] = []
        self.variants: list[Decision] = []
        self.broader: list[tuple[str, str]] = []  # a narrower value, and one that it is a kind of
        self.not_broader: list[tuple[str, str]] = []
        self.rejected: set[str] = set()  # expressions, case-folded
        self.listings: dict[str, Decision] = {}  # the latest to give each value its parts
        self._barriers_at: dict[str, list[tuple[str, Decision]]] = defaultdict(list)
        self._choices: dict[Hashable, list[tuple[object, Decision]]] = defaultdict(list)
        self._decisions = [each for each in decisions if isinstance(each, Constraint)]
        for decision in self._decisions:
            decision.constrain(self)

    def bind(self, one: str, other: str, decision: Decision) -> None:
        self.bonds.append(Edge(one, other, 1.0, decision))
        self.bound.join(one, other)

    def bar(self, one: str, other: str, decision: Decision) -> None:
        self.barriers.append(Edge(one, other, 1.0, decision))
        self._barriers_at[one].append((other, decision))
        self._barriers_at[other].append((one, decision))

    def detach(self, key: str, decision: Decision, heir: Term | None = None) -> None:
        self.detached[key] = decision
        self.departures[key].append(Departure(decision.time, heir))

    def choose(self, question: Hashable, answer: object, decision: Decision) -> None:
        """Decisions that answer one question differently clash."""
        self._choices[question].append((answer, decision))

    def clashes(self) -> Iterator[Clash]:
        for decision in self._decisions:
            yield from decision.clashes(self)
        for choices in self._choices.values():
            for (answer, one), (other_answer, other) in combinations(choices, 2):
                if answer != other_answer:
                    yield [one, other]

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

    def obstacle(self, one: Group, other: Group) -> Decision | None:
        """A decision that keeps two synsets apart."""
        if not (self.ignored or self.barriers):
            return None
        ours, theirs = ([value.key for value in each.members] for each in (one, other))
        return (
            self.ignored.get(ours[0]) or self.ignored.get(theirs[0]) or self.barrier(ours, theirs)
        )

    def _with_bound(self, keys: Iterable[str]) -> list[str]:
        heads = dict.fromkeys(self.bound.part(key)[0] for key in keys)
        return [key for head in heads for key in self.bound.part(head)]


def refuse_contradictions(standing: Sequence[Decision], new: Sequence[Decision]) -> None:
    """All of them are about one property."""
    fresh = {decision.id for decision in new}
    for clash in Constraints([*standing, *new]).clashes():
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
