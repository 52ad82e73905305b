"""`Synograph.similes`: complete similes, store a file of them, measure or search patterns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from more_itertools import sliced

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.similes import evaluation
from synograph.similes.prober import Prober
from synograph.similes.questions import Example, read_examples, read_questions
from synograph.similes.records import (
    TASKS,
    Answer,
    AnswerFilter,
    Probe,
    Simile,
    SimileQuestion,
    Task,
)
from synograph.similes.search import search
from synograph.similes.sentences.rewrites import plan_rewrites, rewritten
from synograph.similes.serving import SimileServer
from synograph.similes.store import SimilePageQuery, add_answers, forget, read_answers, unanswered
from synograph.similes.tunings import Tuning
from synograph.similes.vocabulary import Vocabulary
from synograph.workspace import Workspace

PROBES_PER_COMMIT = 16  # what an interruption can lose

Measures = dict[Task, dict[str, dict[str, float]]]  # by task, method and measure

File = str | PathLike[str]


@dataclass(frozen=True)
class ProbeReport:
    probed: int
    already_stored: int


def probe_file(
    workspace: Workspace, prober: Prober, path: Path, language: str | None
) -> ProbeReport:
    questions = read_questions(path, partial(prober.asked, language=language))
    # Sorted, because questions about one word share some of their sentences.
    questions.sort(key=lambda question: (question.task, question.language, question.given))
    database = workspace.writable(create=True)
    probes = list(map(prober.plan, questions))
    new = unanswered(database, probes)
    with workspace.progress.task("Probing", len(new)) as advance:
        for some in sliced(new, PROBES_PER_COMMIT):
            answered = dict(prober.run(some))
            add_answers(database, answered)
            advance(len(answered))
    return ProbeReport(len(new), len(probes) - len(new))


@dataclass(frozen=True)
class SearchReport:
    """MRR on the training file. The better of the best subset and the weights is the winner."""

    subsets: dict[str, float]  # best first, each written as --simile-patterns takes it
    weighted: float
    winner: str


def evaluate_methods(
    prober: Prober, given: list[Example], only: Sequence[str], progress: Progress
) -> Measures:
    measures: Measures = {}
    for vocabulary, examples in _by_task(prober, given):
        tuning = prober.tuning(vocabulary.language.code, vocabulary.task)
        names = only or [*tuning.methods(), prober.settings.simile_patterns]
        methods = {name: tuning.ensemble(name) for name in names}
        measures[vocabulary.task] = evaluation.evaluate(vocabulary, examples, methods, progress)
    return measures


def search_patterns(
    prober: Prober, given: list[Example], progress: Progress
) -> dict[Task, SearchReport]:
    reports, tunings = {}, []
    for vocabulary, examples in _by_task(prober, given):
        code, task = vocabulary.language.code, vocabulary.task
        found = search(vocabulary, examples, progress)
        best = next(iter(found.subsets))
        model = prober.model_name(code)
        tunings.append(
            Tuning(model=model, language=code, task=task, searched=list(best), default=found.winner)
        )
        subsets = {",".join(subset): mrr for subset, mrr in found.subsets.items()}
        winner = "weighted" if found.weighted_mrr >= found.subsets[best] else ",".join(best)
        reports[task] = SearchReport(subsets, found.weighted_mrr, winner)
    prober.save(tunings)
    return reports


def _by_task(prober: Prober, examples: list[Example]) -> Iterator[tuple[Vocabulary, list[Example]]]:
    for task in TASKS:
        vocabulary = prober.vocabulary(examples[0].question.language, task)
        yield vocabulary, [example for example in examples if example.question.task == task]


class Similes:
    """`Synograph.similes`. A `language`, "en" or "zh", is guessed from the script unless given.

    `novelty`, from 0 to 1, favours rarer words. `fresh` leaves out stock similes. `offensive` lets
    slurs and obscenities through. A file is a table of tenor, attribute and vehicle.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._prober = Prober(workspace)
        self._server = SimileServer(workspace, self._prober)

    def interpret(
        self,
        tenor: str,
        vehicle: str,
        *,
        first: int = 10,
        novelty: float = 0,
        offensive: bool = False,
        fresh: bool = False,
        language: str | None = None,
    ) -> list[Simile]:
        """Return the attributes that the two share, best first.

        >>> [each.attribute for each in graph.similes.interpret("love", "rose", first=3)]
        """
        selection = AnswerFilter(first, novelty, offensive, fresh)
        return self._complete(self._prober.asked("interpret", tenor, vehicle, language), selection)

    def generate(
        self,
        tenor: str | None,
        attribute: str,
        *,
        first: int = 10,
        novelty: float = 0,
        offensive: bool = False,
        fresh: bool = False,
        language: str | None = None,
    ) -> list[Simile]:
        """Return the vehicles that have the attribute, best first.

        >>> [each.sentence for each in graph.similes.generate(None, "cold", novelty=0.3)]
        """
        selection = AnswerFilter(first, novelty, offensive, fresh)
        return self._complete(self._prober.asked("generate", tenor, attribute, language), selection)

    def explain(
        self,
        sentence: str,
        *,
        first: int = 10,
        novelty: float = 0,
        offensive: bool = False,
        fresh: bool = False,
    ) -> list[Simile]:
        """Find the simile in an English sentence, and return what its two parts share.

        >>> graph.similes.explain("Her smile was like the sun.")[0].attribute
        """
        return self._rewrite("interpret", sentence, AnswerFilter(first, novelty, offensive, fresh))

    def suggest(
        self,
        sentence: str,
        *,
        first: int = 10,
        novelty: float = 0,
        offensive: bool = False,
        fresh: bool = False,
    ) -> list[Simile]:
        """Return an English sentence with one simile or another put into it.

        >>> graph.similes.suggest("The room was very quiet.", fresh=True)[0].sentence
        """
        return self._rewrite("generate", sentence, AnswerFilter(first, novelty, offensive, fresh))

    def stored(
        self,
        *,
        tenor: str | None = None,
        attribute: str | None = None,
        vehicle: str | None = None,
        first: int = 100,
    ) -> list[Simile]:
        """Return what the present models and patterns have put in the store, best first.

        >>> graph.similes.stored(vehicle="rose")
        """
        if first < 0:
            raise InputError("`first` cannot be negative.")
        (page,) = self._server.pages([SimilePageQuery(first, None, tenor, attribute, vehicle)])
        return [simile for _, simile in page.similes]

    def probe(self, file: File, *, language: str | None = None) -> ProbeReport:
        """Store the answers for every row. Called again, it goes on where it stopped.

        >>> graph.similes.probe("similes.csv")
        """
        return probe_file(self._workspace, self._prober, Path(file), language)

    def evaluate(
        self, file: File, *, methods: Sequence[str] = (), language: str | None = None
    ) -> Measures:
        """Measure these methods, or else all, beside the embedding baseline.

        >>> graph.similes.evaluate("similes.csv", methods=["paper"])["interpret"]["paper"]
        """
        examples = read_examples(Path(file), partial(self._prober.question, language=language))
        return evaluate_methods(self._prober, examples, methods, self._workspace.progress)

    def search(self, file: File, *, language: str | None = None) -> dict[Task, SearchReport]:
        """Find the patterns that suit the model best, and use them in this store from now on.

        >>> graph.similes.search("similes.csv")["generate"].winner
        """
        examples = read_examples(Path(file), partial(self._prober.question, language=language))
        self._workspace.writable(create=True)  # fail now, not after the search
        return search_patterns(self._prober, examples, self._workspace.progress)

    def forget(self, *, everything: bool = False) -> int:
        """Delete the probes of other models and patterns, or all, and return how many.

        >>> graph.similes.forget(everything=True)
        """
        database = self._workspace.writable()
        return forget(database, [] if everything else self._prober.current_recipes())

    def _complete(self, question: SimileQuestion, selection: AnswerFilter) -> list[Simile]:
        self._workspace.database(create=True)  # a plan reads the store's tunings
        probe = self._prober.plan(question)
        return probe.similes(self._answers(probe), selection)

    def _rewrite(self, task: Task, sentence: str, selection: AnswerFilter) -> list[Simile]:
        self._workspace.database(create=True)
        rewrites = plan_rewrites(self._prober, task, sentence)
        return rewritten(rewrites, [self._answers(each.probe) for each in rewrites], selection)

    def _answers(self, probe: Probe) -> list[Answer]:
        (answers,) = read_answers(self._workspace.database(), [probe])
        return self._prober.complete(probe) if answers is None else answers


def server_of(similes: Similes) -> SimileServer:
    """The queue of probes, which the API needs and the public interface does not promise."""
    return similes._server
