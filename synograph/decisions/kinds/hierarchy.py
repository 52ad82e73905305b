"""Decisions about which synset is a kind of which."""

from collections import defaultdict
from typing import Self

from synograph.core.errors import InputError
from synograph.core.paths import reachable
from synograph.decisions.constraints import ClashError, Constraint, Constraints
from synograph.decisions.decision import TWO, Form
from synograph.decisions.proposal import Proposal


class Ranking(Constraint):
    """Its first value is the narrower."""

    form = Form(values=TWO)
    is_ordered = True
    is_revisable = True

    @classmethod
    def propose(cls, proposal: Proposal, narrow: str, broad: str) -> Self:
        values = [proposal.values.published(name) for name in (narrow, broad)]
        decision = proposal.make(cls, *values)
        one, other = map(proposal.values.synset, values)
        if one is other or one.placeholder or other.placeholder:
            why = "they are in one synset" if one is other else "one is a placeholder"
            raise InputError(f"Cannot {decision.summary()}: {why}.")
        decision.refuse_rivals(proposal)
        return decision

    def refuse_rivals(self, proposal: Proposal) -> None:
        """Other decisions may name these synsets by other members."""
        for other in Ranking.among(proposal.standing):
            if other.kind != self.kind and other.ids(proposal) == self.ids(proposal):
                raise ClashError(self, [other])

    def ids(self, proposal: Proposal) -> list[str]:
        owners = proposal.values.owners
        return [owners[key].id if key in owners else key for key in self.value_keys()]

    def constrain(self, constraints: Constraints) -> None:
        constraints.choose(("broader", *self.value_keys()), self.kind, self)


class Broader(Ranking):
    kind = "broader"

    def summary(self) -> str:
        return "put {} under {}".format(*self.names())

    def refuse_rivals(self, proposal: Proposal) -> None:
        super().refuse_rivals(proposal)
        above: dict[str, dict[str, Broader]] = defaultdict(dict)
        for other in Broader.among(proposal.standing):
            low, high = other.ids(proposal)
            above[low][high] = other
        narrow, broad = self.ids(proposal)
        for high, other in above[broad].items():
            if narrow in (high, *reachable(above, high)):  # a cycle
                raise ClashError(self, [other])

    def constrain(self, constraints: Constraints) -> None:
        super().constrain(constraints)
        narrow, broad = self.value_keys()
        constraints.broader.append((narrow, broad))


class NotBroader(Ranking):
    kind = "not-broader"

    def summary(self) -> str:
        return "keep {} from under {}".format(*self.names())

    def constrain(self, constraints: Constraints) -> None:
        super().constrain(constraints)
        narrow, broad = self.value_keys()
        constraints.not_broader.append((narrow, broad))
