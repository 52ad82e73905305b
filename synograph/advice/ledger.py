"""Where the answers are kept: in memory for one run, or in a store (see `storage`)."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from synograph.advice import exam, known_pairs
from synograph.advice.answers import Answer, Tokens
from synograph.advice.exam import Grade, Standing
from synograph.core.synsets import Value
from synograph.mining.advice import Advice, Ballot


@dataclass(frozen=True)
class Adviser:
    model: str
    standing: Standing  # only "passed" and "waived" models join and split
    grade: Grade | None
    answers: int  # without those of the exam
    tokens: Tokens


class Ledger(ABC):
    is_dry = False  # if so, nothing is asked

    @abstractmethod
    def advisers(self) -> dict[str, Adviser]: ...

    @abstractmethod
    def waive_exam(self, models: Collection[str], waived: bool) -> None: ...

    @abstractmethod
    def answers_about(self, values: Mapping[str, Sequence[Value]]) -> dict[str, list[Answer]]:
        """By the property's IRI."""

    @abstractmethod
    def keep(self, answers: Sequence[Answer]) -> int:
        """How many were new."""

    @abstractmethod
    def is_settled(self, iri: str, state: str) -> bool:
        """Whether the property had no open question when it was last in this state."""

    @abstractmethod
    def settle(self, iri: str, state: str) -> None: ...

    def adviser(self, model: str) -> Adviser:
        return self.advisers().get(model, Adviser(model, "unexamined", None, 0, Tokens()))

    def exam_answers(self, model: str) -> list[Answer]:
        papers = self.answers_about({exam.EXAM: ()})[exam.EXAM]
        return [answer for answer in papers if answer.model == model]

    def advice_on(self, values: Mapping[str, Sequence[Value]]) -> dict[str, Advice]:
        """For each property's IRI, on the values that mining is given."""
        answers = self.answers_about(values)
        advisers = self.advisers() if any(answers.values()) else {}
        standings = {model: adviser.standing for model, adviser in advisers.items()}
        return {
            iri: sorted(ballot(each, standings.get(each.model, "unexamined")) for each in own)
            for iri, own in answers.items()
        }


def ballot(answer: Answer, standing: Standing) -> Ballot:
    return Ballot(
        model=answer.model,
        keys=answer.block.keys,
        subjects=answer.block.subjects,
        groups=answer.groups,
        labels=answer.labels,
        placeholders=answer.placeholders,
        broader=answer.broader,
        confirmation=answer.block.confirmation,
        trusted=exam.is_trusted(standing),
        rash=known_pairs.is_rash(answer),
        # Only the exam shows that the model knows these synonyms at all.
        idle=standing == "passed" and known_pairs.is_idle(answer),
    )


class MemoryLedger(Ledger):
    def __init__(self) -> None:
        self._answers: dict[str, dict[tuple[str, str], Answer]] = defaultdict(dict)
        self._waived: dict[str, bool] = {}
        self._settled: dict[str, str] = {}

    def advisers(self) -> dict[str, Adviser]:
        answers = [answer for own in self._answers.values() for answer in own.values()]

        def adviser(model: str) -> Adviser:
            own, papers = [a for a in answers if a.model == model], self.exam_answers(model)
            grade, tokens = exam.grade(papers), sum((each.tokens for each in own), Tokens())
            standing = exam.standing(grade, self._waived.get(model, False))
            return Adviser(model, standing, grade, len(own) - len(papers), tokens)

        return {
            each: adviser(each) for each in sorted({*self._waived, *(a.model for a in answers)})
        }

    def waive_exam(self, models: Collection[str], waived: bool) -> None:
        self._waived |= dict.fromkeys(models, waived)

    def answers_about(self, values: Mapping[str, Sequence[Value]]) -> dict[str, list[Answer]]:
        return {iri: list(self._answers[iri].values()) for iri in values}

    def keep(self, answers: Sequence[Answer]) -> int:
        return sum(
            self._answers[each.block.property].setdefault((each.block.id, each.model), each) is each
            for each in answers
        )

    def is_settled(self, iri: str, state: str) -> bool:
        return self._settled.get(iri) == state

    def settle(self, iri: str, state: str) -> None:
        self._settled[iri] = state
