"""The tools of `--curate`, by which the assistant is the adviser. It makes no decisions."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from synograph.advice.questions import INSTRUCTIONS
from synograph.advice.summary import describe_faults, describe_standing
from synograph.api.mcp.reads import Name, Text
from synograph.build.advice import OpenQuestion
from synograph.facade import Synograph

# Never the name of `--adviser`, whose standing in the exam the assistant would inherit.
MODEL = "mcp-assistant"
MAX_AT_ONCE = 20


class Questions(BaseModel):
    instructions: str
    questions: list[OpenQuestion] = Field(description="Empty when none is open.")


class Reply(BaseModel):
    """All numbers are the `n` of that question's values."""

    model_config = ConfigDict(extra="forbid")

    id: Text = Field(description="The question's.")
    groups: list[list[int]] = Field(description="Each has two or more values that mean the same.")
    labels: list[int] = Field([], description="The member that names each group best.")
    placeholders: list[int] = Field([], description="Values that only say that one is missing.")
    broader: list[list[int]] = Field([], description="Pairs whose first is a kind of the second.")


class Receipt(BaseModel):
    added: int
    notes: list[str] = Field(description="Why answers were refused, and your standing.")


class Advising:
    def __init__(self, synograph: Synograph) -> None:
        self._synograph = synograph

    def get_questions(
        self,
        property: Name | None = None,
        first: Annotated[int, Field(ge=1, le=MAX_AT_ONCE, description="At most this many.")] = 5,
    ) -> Questions:
        """Fetch open questions about which values mean the same, with the instructions for them.

        Answer them with answer_questions, and fetch again until none is left. Some values come
        back in other company: judge them afresh, since that is how a slip is caught.
        """
        named = [property] if property else []
        found = self._synograph.advice.questions(MODEL, properties=named, first=first)
        return Questions(instructions=INSTRUCTIONS, questions=found)

    def answer_questions(
        self, answers: Annotated[list[Reply], Field(min_length=1, max_length=MAX_AT_ONCE)]
    ) -> Receipt:
        """Store your answers to questions from get_questions. An answer cannot be changed.

        They are advice: they join values only after an exam and a confirmation, and a curator's
        decision outranks them.
        """
        report = self._synograph.advice.answer(MODEL, {a.id: a.model_dump() for a in answers})
        notes = [
            *describe_faults(report.faults, "answer"),
            *map(describe_standing, report.advisers),
        ]
        return Receipt(added=report.added, notes=notes)
