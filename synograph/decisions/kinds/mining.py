"""Decisions about what is mined, which call for a build."""

from collections.abc import Sequence
from typing import ClassVar, Self

from synograph.core.errors import InputError
from synograph.core.facts import local_name
from synograph.decisions.constraints import ClashError, Constraint, Constraints
from synograph.decisions.decision import ONE, Decision, Form, at_least, quoted
from synograph.decisions.proposal import Proposal
from synograph.mining.lists.separators import MAX_PARTS

TOO_FEW_TO_POOL = "A pool needs two or more different properties."


class Mark(Constraint):
    form = Form()
    calls_for_build = True
    is_revisable = True
    categorical: ClassVar[bool]

    @classmethod
    def propose(cls, proposal: Proposal, iri: str) -> Self:
        """It is about that property alone, even in a pool."""
        return proposal.make(cls, property=iri)

    def summary(self) -> str:
        verdict = "categorical" if self.categorical else "not categorical"
        return f"mark {local_name(self.property)} as {verdict}"

    def constrain(self, constraints: Constraints) -> None:
        constraints.choose(("mark", self.property), self.categorical, self)


class Categorical(Mark):
    kind = "categorical"
    categorical = True


class NotCategorical(Mark):
    kind = "not-categorical"
    categorical = False
    shapes_pools = True


class Pooling(Decision):
    kind = "pool"
    form = Form(others=at_least(1))
    calls_for_build = True
    shapes_pools = True

    @classmethod
    def propose(
        cls, proposal: Proposal, iris: Sequence[str], marks: Sequence[NotCategorical]
    ) -> Self:
        if len(iris) < 2:
            raise InputError(TOO_FEW_TO_POOL)
        decision = proposal.make(cls, property=iris[0], others=tuple(iris[1:]))
        if mark := next((each for each in marks if each.property in iris), None):
            raise ClashError(decision, [mark])
        return decision

    def check(self) -> None:
        if len(set(self.properties())) <= len(self.others) or not all(self.others):
            raise InputError(TOO_FEW_TO_POOL)

    def summary(self) -> str:
        return f"pool {local_name(self.property)} with {', '.join(map(local_name, self.others))}"


class Parts(Constraint):
    kind = "parts"
    form = Form(values=ONE, parts=at_least(0))
    calls_for_build = True
    latest_counts = True

    @classmethod
    def propose(cls, proposal: Proposal, name: str, parts: Sequence[str]) -> Self:
        value = proposal.values.find(name)
        if not value.count:
            raise InputError(f"No fact has {quoted(value.text)}. Correct the value that lists it.")
        if value.text in parts:
            raise InputError(f"{quoted(value.text)} cannot be a part of itself.")
        return proposal.make(cls, value, parts=tuple(dict.fromkeys(map(str.strip, parts))))

    def check(self) -> None:
        if len(self.parts) > MAX_PARTS or not all(map(str.strip, self.parts)):
            raise InputError(f"A value may list {MAX_PARTS} parts at most, and none that is empty.")

    def summary(self) -> str:
        return f"have {self.names()[0]} list {', '.join(map(quoted, self.parts)) or 'nothing'}"

    def constrain(self, constraints: Constraints) -> None:
        constraints.listings[self.value_keys()[0]] = self
