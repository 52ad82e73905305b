"""Decisions about similes. The queries that read similes apply them."""

from synograph.core.errors import InputError
from synograph.decisions.decision import NONE, Decision, Form, quoted


class RejectSimile(Decision):
    kind = "reject-simile"
    form = Form(property=NONE, simile=(3, 3))

    def check(self) -> None:
        if not all(self.simile[1:]):
            raise InputError("A simile needs an attribute and a vehicle.")

    def summary(self) -> str:
        return f"reject the simile {quoted(' as '.join(self.simile).strip())}"
