"""Ask the open questions, round after round, and keep each answer as it arrives."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from synograph.advice import exam, known_pairs
from synograph.advice.answers import Tokens, UnansweredError, read_answer
from synograph.advice.blocks import ROOM
from synograph.advice.ledger import Adviser, Ledger
from synograph.advice.plan import MiningInput, MiningPlan, Plan, in_order
from synograph.advice.questions import Question
from synograph.advice.settings import AdviceSettings
from synograph.core.progress import Progress
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.advice.client import Client, Outcome

MAX_FAILURES_IN_A_ROW = 8  # a model or server that gets nothing right must not use up the budget
NOTE_EVERY = 100  # requests
MIN_ROOM = 100  # tokens for a block's values; a server that takes fewer is of no use


@dataclass(frozen=True)
class AdviceReport:
    """Of a dry run, `requests` and `tokens` are those of the questions that are open now."""

    adviser: Adviser
    requests: int
    answered: int
    left: int  # questions that are still open
    tokens: Tokens
    faults: dict[str, int] = field(default_factory=dict)  # why requests gave no answer
    set_aside: int = 0  # answers that failed the checks, and count for nothing

    def then(self, later: "AdviceReport") -> "AdviceReport":
        return AdviceReport(
            later.adviser,
            self.requests + later.requests,
            self.answered + later.answered,
            self.left + later.left,
            self.tokens + later.tokens,
            dict((Counter(self.faults) + Counter(later.faults)).most_common()),
            self.set_aside + later.set_aside,
        )


def consult(workspace: Workspace, ledger: Ledger, mining: MiningInput) -> AdviceReport | None:
    """No fault of the adviser is an error: mining goes on with the answers that there are."""
    progress = workspace.progress
    return put(
        workspace, ledger, lambda model: MiningPlan(ledger, mining, model, progress, settles=True)
    )


def put(
    workspace: Workspace, ledger: Ledger, plan_for: Callable[[str], Plan], spent: int = 0
) -> AdviceReport | None:
    """Ask the model, if there is one. `spent` is the part of the budget that is gone."""
    settings = workspace.read(AdviceSettings)
    model, url = settings.adviser, settings.adviser_url
    if settings.waives_exam is not None:
        ledger.waive_exam([model] if model else ledger.advisers(), settings.waives_exam)
    if not (model and url):
        return None

    budget = max(0, settings.adviser_budget - spent)
    sitting = _Sitting(ledger, plan_for(model), model, budget, workspace.progress)
    if ledger.is_dry:
        afforded = sitting.open[:budget]
        tokens = sum((Tokens(*each.estimated_tokens()) for each in afforded), Tokens())
        left = len(sitting.open) - len(afforded)
        return AdviceReport(ledger.adviser(model), len(afforded), 0, left, tokens)
    if sitting.open and budget:
        # Imported late: openai would slow every other command.
        from synograph.advice.client import Client

        with closing(Client(model, url, settings)) as client:
            sitting.ask(client)
    return sitting.report()


class _Sitting:
    def __init__(
        self, ledger: Ledger, plan: Plan, model: str, budget: int, progress: Progress
    ) -> None:
        self._ledger, self._plan, self._model = ledger, plan, model
        self._budget, self._progress = budget, progress
        self._requests = self._answered = self._failures_in_a_row = 0
        self._tokens, self._room = Tokens(), float(ROOM)
        self._faults: Counter[str] = Counter()
        self._tried: set[str] = set()  # blocks
        self._changed: set[str] = set()  # properties whose questions are to be planned anew
        self._too_long: dict[str, str] = {}  # why, by block
        self._given_up = False
        self._questions = plan.questions(ROOM, None)
        self._papers = self._open_papers()
        self._aside_before = sum(plan.set_aside.values())

    @property
    def open(self) -> list[Question]:
        return self._papers + self._questions

    def ask(self, client: "Client") -> None:
        while not self._given_up and (questions := self._next_round()):
            self._ask_round(client, questions)
            if exam.EXAM in self._changed:
                self._papers = self._open_papers()
                # The model's standing decides whether its earlier answers are worth confirming.
                self._questions = self._plan.questions(self._room, None)
            elif self._changed:
                kept = [q for q in self._questions if q.block.property not in self._changed]
                self._questions = in_order(kept + self._plan.questions(self._room, self._changed))
            self._changed.clear()

    def report(self) -> AdviceReport:
        unsplit = Counter(filter(None, (self._too_long.get(q.block.id) for q in self.open)))
        return AdviceReport(
            self._ledger.adviser(self._model),
            self._requests,
            self._answered,
            len(self.open),
            self._tokens,
            dict((self._faults + unsplit).most_common()),
            max(0, sum(self._plan.set_aside.values()) - self._aside_before),
        )

    def _open_papers(self) -> list[Question]:
        adviser = self._ledger.adviser(self._model)
        if adviser.standing == "unexamined" and (self._questions or adviser.answers):
            return exam.open_papers(self._ledger.exam_answers(self._model))
        return []

    def _next_round(self) -> list[Question]:
        """First questions get half of what is left, so that their answers can be confirmed."""
        fresh = [each for each in self.open if each.block.id not in self._tried]
        due = [q for q in fresh if q.block.confirmation or q.block.property == exam.EXAM]
        left = self._budget - self._requests
        return fresh[: min(left, len(due) + (max(0, left - len(due)) + 1) // 2)]

    def _ask_round(self, client: "Client", questions: Sequence[Question]) -> None:
        room = self._room

        def drawn() -> Iterator[Question]:
            for question in questions:
                if self._given_up or self._room != room:
                    return
                self._tried.add(question.block.id)
                yield question

        def take(question: Question, outcome: "Outcome") -> None:
            self._take(question, outcome)
            advance(1)

        is_first = any(each.block.subjects for each in questions)
        title = f"Asking {self._model}" if is_first else f"Asking {self._model} to confirm"
        with self._progress.task(title, len(questions)) as advance:
            client.ask_each(drawn(), take, self._progress)

    def _take(self, question: Question, outcome: "Outcome") -> None:
        from synograph.advice.client import HopelessError, TooLongError

        self._requests += 1
        if isinstance(outcome, TooLongError) and self._split(question):
            self._too_long[question.block.id] = str(outcome)
            return
        try:
            if isinstance(outcome, UnansweredError):
                raise outcome
            self._tokens += outcome.tokens
            answer = read_answer(outcome, question.block, self._model)
        except UnansweredError as error:
            self._faults[str(error)] += 1
            self._failures_in_a_row += 1
            self._given_up |= isinstance(error, HopelessError)
        else:
            self._ledger.keep([answer])
            self._answered += 1
            self._changed.add(question.block.property)
            is_rash = known_pairs.is_rash(answer)
            self._failures_in_a_row = self._failures_in_a_row + 1 if is_rash else 0
            if question.block.property == exam.EXAM:
                self._warn_of_a_failed_exam()
        self._given_up |= self._failures_in_a_row >= MAX_FAILURES_IN_A_ROW
        if not self._requests % NOTE_EVERY:
            total = self._tokens.sent + self._tokens.received
            self._progress.note(f"{self._requests:,} requests and {total:,} tokens so far.")

    def _split(self, question: Question) -> bool:
        """This question and all later ones get half of its size, if that is still of use."""
        room = question.size / 2
        if room < MIN_ROOM or question.block.property == exam.EXAM:
            return False
        if self._room == ROOM:
            self._progress.note("A question did not fit the server's context. Asking smaller ones.")
        self._room = min(self._room, room)
        self._changed.update(each.block.property for each in self._questions)
        return True

    def _warn_of_a_failed_exam(self) -> None:
        """Now, while the user can still stop paying for its answers."""
        if self._ledger.adviser(self._model).standing == "failed":
            self._progress.note(f"{self._model} failed the exam. Asking on, for suggestions only.")
