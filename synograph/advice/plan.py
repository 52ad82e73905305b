"""The open questions of all that is mined, from one round to the next."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple, Protocol

from synograph.advice import exam
from synograph.advice.blocks import COMMONEST, ROOM, SUBJECTS
from synograph.advice.ledger import Ledger
from synograph.advice.questioner import Questioner
from synograph.advice.questions import Question
from synograph.core.progress import Progress
from synograph.core.properties import PropertyName
from synograph.core.synsets import Value
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.miner import Miner

MAX_VALUES_HELD = 100_000  # whose analyses are kept between rounds


class MiningInput(NamedTuple):
    """What is mined. `values` gives a property's as mining sees them: pooled, with parts."""

    miner: Miner
    properties: Sequence[PropertyName]
    values: Callable[[PropertyName], Sequence[Value]]


class Plan(Protocol):
    set_aside: dict[str, int]  # by property, the answers that failed the checks

    def questions(self, room: float, only: Collection[str] | None) -> list[Question]:
        """Those that are open now, about `only` some properties or about all."""


class MiningPlan:
    def __init__(
        self,
        ledger: Ledger,
        mining: MiningInput,
        model: str | None,
        progress: Progress,
        *,
        settles: bool = False,
    ) -> None:
        """A trusted model's answers count as asked, and so do this model's own.

        If it `settles` a property that has no question, later plans need not analyse that.
        """
        self._ledger, self._mining, self._model = ledger, mining, model
        self._progress, self._settles = progress, settles
        self._held: dict[str, list[Analysis]] = {}
        self.set_aside: dict[str, int] = {}

    def questions(self, room: float = ROOM, only: Collection[str] | None = None) -> list[Question]:
        if not self._mining.miner.scores_pairs:
            self._progress.note("The method sem4sap takes no advice, so it has no questions.")
            return []
        properties = [p for p in self._mining.properties if only is None or p.iri in only]
        questions: list[Question] = []
        with self._progress.task("Choosing questions", len(properties)) as advance:
            for property in properties:
                questions += self._about(property, room)
                advance(1)
        return in_order(questions)

    def _about(self, property: PropertyName, room: float) -> list[Question]:
        miner, values, iri = self._mining.miner, self._mining.values(property), property.iri
        advice = counted(self._ledger.advice_on({iri: values})[iri], self._model)
        state = miner.fingerprint(values, advice)
        if self._ledger.is_settled(iri, state):
            return []
        analyses = self._held.pop(iri, None) or miner.analyse(property, values)
        questioners = [Questioner(iri, each, advice, miner.threshold, room) for each in analyses]
        questions = [question for each in questioners for question in each.questions()]
        self.set_aside[iri] = sum(len(each.consensus.set_aside) for each in questioners)
        held = sum(len(each.positions) for own in self._held.values() for each in own)
        if questions and held < MAX_VALUES_HELD:
            self._held[iri] = analyses
        if self._settles and not questions:
            self._ledger.settle(iri, state)
        return questions


def likely_requests(synsets: Iterable[int]) -> int:
    """For properties of these sizes without advice, with the exam and the confirmations."""
    first = sum(math.ceil(max(1, size - COMMONEST) / SUBJECTS) for size in synsets if size > 1)
    return len(exam.QUESTIONS) + 2 * first


def counted(advice: Advice, model: str | None) -> Advice:
    return [ballot for ballot in advice if ballot.trusted or ballot.model == model]


def in_order(questions: Collection[Question]) -> list[Question]:
    """Confirmations first, without which earlier answers join little. Then the weightiest."""
    return sorted(questions, key=lambda q: (not q.block.confirmation, -q.weight, q.block.id))
