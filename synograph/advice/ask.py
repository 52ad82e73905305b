"""A build's first step: ask the open questions, and store each answer as it arrives."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TYPE_CHECKING

from synograph.advice import exam, storage
from synograph.advice.answers import Tokens, UnansweredError, read_answer
from synograph.advice.plan import MiningInput, open_questions
from synograph.advice.questions import Question
from synograph.advice.settings import AdviceSettings
from synograph.advice.storage import Adviser
from synograph.core.progress import Progress
from synograph.core.properties import Property
from synograph.core.synsets import Value
from synograph.graph.database import Database
from synograph.graph.lease import DryRun, Leased
from synograph.mining.miner import Miner
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.advice.client import Outcome

MAX_FAILURES_IN_A_ROW = 8  # a model or server that gets nothing right must not use up the budget
NOTE_EVERY = 100  # requests


@dataclass(frozen=True)
class AdviceReport:
    """Of a dry run, `requests` and `tokens` are what the build would take."""

    adviser: Adviser
    requests: int
    answered: int
    left: int  # questions that are still open
    tokens: Tokens
    faults: dict[str, int] = field(default_factory=dict)  # why requests gave no answer


def consult(
    workspace: Workspace,
    database: Leased,
    miner: Miner,
    wanted: Sequence[Property],
    values: Callable[[Property], Sequence[Value]],
) -> AdviceReport | None:
    """No fault of the adviser is an error: the build goes on with the answers that there are."""
    mining = MiningInput(miner, wanted, values)
    return put(
        workspace,
        database,
        lambda model: open_questions(database, mining, model, workspace.progress),
    )


def put(
    workspace: Workspace, database: Database, plan: Callable[[str], list[Question]]
) -> AdviceReport | None:
    """Ask the questions that `plan` gives for the model, if there is one."""
    settings, progress = workspace.read(AdviceSettings), workspace.progress
    model, url = settings.adviser, settings.adviser_url
    if settings.waives_exam is not None:
        models = [model] if model else storage.advisers(database)
        storage.waive_exam(database, models, settings.waives_exam)
    if not (model and url):
        return None

    questions = plan(model)
    adviser = storage.adviser(database, model)
    if adviser.standing == "unexamined" and (questions or adviser.answers):
        questions = exam.open_papers(storage.exam_answers(database, model)) + questions
    afforded = questions[: settings.adviser_budget]
    if isinstance(database, DryRun):
        tokens = sum((Tokens(*each.estimated_tokens()) for each in afforded), Tokens())
        left = len(questions) - len(afforded)
        return AdviceReport(adviser, len(afforded), 0, left, tokens)

    sitting = _Sitting(database, model, progress)
    if afforded:
        sitting.ask(afforded, url, settings)
    return AdviceReport(
        storage.adviser(database, model),
        sitting.requests,
        sitting.answered,
        len(questions) - sitting.answered,
        sitting.tokens,
        dict(sitting.faults.most_common()),
    )


class _Sitting:
    def __init__(self, database: Database, model: str, progress: Progress) -> None:
        self._database, self._model, self._progress = database, model, progress
        self.requests = self.answered = self._failures_in_a_row = 0
        self.tokens = Tokens()
        self.faults: Counter[str] = Counter()
        self._given_up = False

    def ask(self, questions: Sequence[Question], url: str, settings: AdviceSettings) -> None:
        # Imported late: openai would slow every other command.
        from synograph.advice.client import Client, HopelessError

        def take(question: Question, outcome: "Outcome") -> None:
            self._take(question, outcome)
            self._given_up |= isinstance(outcome, HopelessError)
            advance(1)

        with (
            closing(Client(self._model, url, settings)) as client,
            self._progress.task(f"Asking {self._model}", len(questions)) as advance,
        ):
            client.ask_each(
                takewhile(lambda _: not self._given_up, questions), take, self._progress
            )

    def _take(self, question: Question, outcome: "Outcome") -> None:
        self.requests += 1
        try:
            if isinstance(outcome, UnansweredError):
                raise outcome
            self.tokens += outcome.tokens
            storage.keep(self._database, [read_answer(outcome, question.block, self._model)])
        except UnansweredError as error:
            self.faults[str(error)] += 1
            self._failures_in_a_row += 1
            self._given_up |= self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW
        else:
            self.answered += 1
            self._failures_in_a_row = 0
            if question.block.property == exam.EXAM:
                self._warn_of_a_failed_exam()
        if not self.requests % NOTE_EVERY:
            total = self.tokens.sent + self.tokens.received
            self._progress.note(f"{self.requests:,} requests and {total:,} tokens so far.")

    def _warn_of_a_failed_exam(self) -> None:
        """Now, while the user can still stop paying for its answers."""
        if storage.adviser(self._database, self._model).standing == "failed":
            self._progress.note(f"{self._model} failed the exam. Asking on, for the review queue.")
