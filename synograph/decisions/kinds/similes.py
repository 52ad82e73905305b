"""Decisions about similes. The queries that read similes apply them."""

from typing import Self

from synograph.core.errors import InputError
from synograph.decisions.decision import NONE, Decision, Form, quoted
from synograph.decisions.proposal import Proposal
from synograph.similes.rejections import simile_word, spell_out


class RejectSimile(Decision):
    kind = "reject-simile"
    form = Form(property=NONE, simile=(3, 3))

    @classmethod
    def propose(cls, proposal: Proposal, tenor: str, attribute: str, vehicle: str) -> Self:
        return proposal.make(cls, simile=tuple(map(simile_word, (tenor, attribute, vehicle))))

    def check(self) -> None:
        if not all(self.simile[1:]):
            raise InputError("A simile needs an attribute and a vehicle.")

    def summary(self) -> str:
        scope = "" if self.simile[0] else " for every tenor"
        return f"reject the simile {quoted(' as '.join(self.simile).strip())}{scope}"

    def for_browser(self) -> dict[str, object]:
        return super().for_browser() | spell_out(*self.simile)
