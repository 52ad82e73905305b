"""Decisions about the ways to write a synset."""

from collections.abc import Collection, Iterator, Mapping
from typing import Self

from synograph.core.errors import InputError, NotFoundError
from synograph.core.synsets import Synset
from synograph.decisions.constraints import Clash, Constraint, Constraints
from synograph.decisions.decision import ONE, Form, Term, quoted
from synograph.decisions.proposal import Proposal
from synograph.text.spelling import normalise


class Name(Constraint):
    """Gives a text to the synset that its value stands for."""

    form = Form(values=ONE, text=ONE)

    def clashes(self, constraints: Constraints) -> Iterator[Clash]:
        # One that came before the value was ignored passes to the rest of the synset.
        ignoring = constraints.ignored.get(self.value_keys()[0])
        if ignoring and self.time > ignoring.time:
            yield [ignoring, self]


class Label(Name):
    kind = "label"
    latest_counts = True

    @classmethod
    def propose(cls, proposal: Proposal, name: str, text: str) -> Self:
        return proposal.make(cls, proposal.values.find(name), text=_stripped(text))

    def summary(self) -> str:
        return f"label the synset of {self.names()[0]} as {quoted(self.text)}"

    def constrain(self, constraints: Constraints) -> None:
        constraints.labels.append(self)

    def for_part(self, keys: Collection[str], owners: Mapping[str, Synset]) -> Self | None:
        """Without its value, any other member stands for the synset."""
        (key,) = self.value_keys()
        if key in keys:
            return self
        members = owners[key].members if key in owners and owners[key].label == self.text else ()
        return next((self.about(Term.of(each)) for each in members if each.key in keys), None)


class Variant(Name):
    kind = "variant"
    is_revisable = True

    @classmethod
    def propose(cls, proposal: Proposal, name: str, text: str) -> Self:
        value = proposal.values.find(name)
        decision = proposal.make(cls, value, text=_stripped(text))
        own, norm, folded = proposal.values.synset(value), normalise(text), decision.text.casefold()
        for synset in proposal.values.synsets.values():
            for member in synset.members:
                if member.text.casefold() == folded or (member.norm == norm and synset is not own):
                    remedy = (
                        "It is in that synset already" if synset is own else "Join them instead"
                    )
                    raise InputError(f"The graph has the value {quoted(member.text)}. {remedy}.")
        return decision

    def summary(self) -> str:
        return f"add {quoted(self.text)} as a variant of {self.names()[0]}"

    def constrain(self, constraints: Constraints) -> None:
        constraints.variants.append(self)
        constraints.choose(("expression", self.text.casefold()), self.value_keys()[0], self)


class RejectExpression(Constraint):
    kind = "reject-expression"
    form = Form(text=ONE)
    is_revisable = True

    @classmethod
    def propose(cls, proposal: Proposal, text: str) -> Self:
        folded = _stripped(text).casefold()
        known = [each.text for each in cls.among(proposal.standing)]
        known += (each.text for one in proposal.values.synsets.values() for each in one.expressions)
        for spelled in known:
            if spelled.casefold() == folded:
                return proposal.make(cls, text=spelled.strip())
        raise NotFoundError(f"No synset of that property has the expression {quoted(text)}.")

    def summary(self) -> str:
        return f"reject the expression {quoted(self.text)}"

    def constrain(self, constraints: Constraints) -> None:
        constraints.rejected.add(self.text.casefold())
        constraints.choose(("expression", self.text.casefold()), None, self)


def _stripped(text: str) -> str:
    if not text.strip():
        raise InputError("The text cannot be empty.")
    return text.strip()
