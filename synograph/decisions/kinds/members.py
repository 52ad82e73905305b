"""Decisions about which values share a synset."""

from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from typing import Self

from synograph.core.errors import InputError
from synograph.core.synsets import Synset
from synograph.decisions.constraints import Clash, ClashError, Constraint, Constraints
from synograph.decisions.decision import ONE, TWO, VALUES_IN_SUMMARY, Form, at_least, quoted
from synograph.decisions.proposal import Proposal


class Bond(Constraint):
    """Keeps all its values together."""

    def constrain(self, constraints: Constraints) -> None:
        first, *rest = self.value_keys()
        for key in rest:
            constraints.bind(key, first, self)

    def clashes(self, constraints: Constraints) -> Iterator[Clash]:
        for key in self.value_keys():
            if ignoring := constraints.ignored.get(key):
                yield [ignoring, self]

    def narrowed(self, keys: Collection[str]) -> Self | None:
        terms = zip(self.values, self.value_keys(), strict=True)
        left = [term for term, key in terms if key in keys]
        return self.about(*left) if len(left) > 1 else None


class Join(Bond):
    kind = "join"
    form = Form(values=at_least(2))

    @classmethod
    def propose(cls, proposal: Proposal, *names: str) -> Self:
        values = list(map(proposal.values.find, names))
        distinct = list(dict.fromkeys(values))
        decision = proposal.make(cls, *(distinct if len(distinct) > 1 else values[:2]))
        # A value can leave its synset to obey a separation. Whole synsets cannot.
        synsets = filter(None, map(proposal.values.synsets.get, dict.fromkeys(names)))
        sides = [[value.key for value in synset.members] for synset in synsets]
        for pair in combinations(sides if proposal.constraints.barriers else (), 2):
            if barrier := proposal.constraints.barrier(*pair):
                raise ClashError(decision, [barrier])
        return decision

    def summary(self) -> str:
        *names, last = self.names()
        return f"join {', '.join(names)} and {last}"


class Approve(Bond):
    kind = "approve"
    form = Form(values=at_least(1))

    @classmethod
    def propose(cls, proposal: Proposal, name: str) -> Self:
        return proposal.make(cls, *proposal.values.synset(proposal.values.find(name)).members)

    def summary(self) -> str:
        names = self.names()
        if len(self.values) > VALUES_IN_SUMMARY:
            return f"approve the synset of {', '.join(names[:-1])} and {names[-1]}"
        return f"approve the synset of {', '.join(names)}"


class Barrier(Constraint):
    """Keeps its two values apart."""

    form = Form(values=TWO)

    def constrain(self, constraints: Constraints) -> None:
        one, other = self.value_keys()
        constraints.bar(one, other, self)

    def clashes(self, constraints: Constraints) -> Iterator[Clash]:
        one, other = self.value_keys()
        if constraints.bound.together(one, other):
            yield [self, *constraints.chain(one, other)]


class Separate(Barrier):
    kind = "separate"

    @classmethod
    def propose(cls, proposal: Proposal, one: str, other: str) -> Self:
        return proposal.make(cls, proposal.values.find(one), proposal.values.find(other))

    def summary(self) -> str:
        return "separate {} from {}".format(*self.names())


class Eject(Barrier):
    """The first value leaves the synset of the second."""

    kind = "eject"
    is_ordered = True

    @classmethod
    def propose(cls, proposal: Proposal, name: str, leaving: str | None = None) -> Self:
        """`leaving` names a member that stays, where not all the others do."""
        value = proposal.values.find(name)
        if leaving:
            return proposal.make(cls, value, proposal.values.find(leaving))
        rest = [each for each in proposal.values.synset(value).members if each.key != value.key]
        if not rest:
            raise InputError(f"{quoted(value.text)} is alone in its synset already.")
        # Naming a member that it is bound to brings the contradiction to light.
        bound = proposal.constraints.bound
        return proposal.make(cls, value, max(rest, key=lambda v: bound.together(v.key, value.key)))

    def summary(self) -> str:
        return "eject {} from the synset of {}".format(*self.names())

    def constrain(self, constraints: Constraints) -> None:
        super().constrain(constraints)
        constraints.detach(self.value_keys()[0], self, heir=self.values[1])

    def for_part(self, keys: Collection[str], owners: Mapping[str, Synset]) -> Self | None:
        return self if self.value_keys()[0] in keys else None


class Ignore(Constraint):
    kind = "ignore"
    form = Form(values=ONE)

    @classmethod
    def propose(cls, proposal: Proposal, name: str) -> Self:
        return proposal.make(cls, proposal.values.find(name))

    def summary(self) -> str:
        return f"ignore {self.names()[0]}"

    def constrain(self, constraints: Constraints) -> None:
        (key,) = self.value_keys()
        constraints.detach(key, self)
        constraints.ignored[key] = self
