"""Score mining with and without advice, which is asked for over HTTP.

python -m benchmarks.advice.quality DATA [--fast]                   the labels answer
python -m benchmarks.advice.quality DATA --model NAME --smallest 3  llama.cpp answers

DATA is a folder with columns/.
"""

import argparse
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from benchmarks.advice import oracle
from benchmarks.mining.columns import Column, read_columns
from benchmarks.mining.fit import analysed, local_miner
from benchmarks.mining.gold import Score, grouping_of, mean, score
from synograph.advice import exam
from synograph.advice.ask import AdviceReport, put
from synograph.advice.blocks import ROOM
from synograph.advice.ledger import MemoryLedger
from synograph.advice.questioner import Questioner
from synograph.advice.questions import Question
from synograph.core.progress import SILENT
from synograph.mining.advice import NO_ADVICE, Advice
from synograph.mining.miner import Miner
from synograph.workspace import Workspace
from tests.advice.llama import convert, llama_server
from tests.advice.stand_in import completion, stand_in

ALONE = "mining alone"
MISTAKES = {
    "the labels": oracle.no_mistakes,
    "5% of answers wholly wrong": oracle.wrong_answers,
    "5% of values wrong in every answer": oracle.wrong_values,
}


class Trial:
    """One column, analysed once for all its advisers. It is the plan that the product follows."""

    def __init__(self, miner: Miner, column: Column) -> None:
        self._miner, self.column = miner, column
        self._analysis, self._ledger = analysed(miner, column), MemoryLedger()
        self.set_aside: dict[str, int] = {}
        self.first_questions = len(self.questions(ROOM, None))

    def questions(self, room: float, only: Collection[str] | None) -> list[Question]:
        iri, threshold = self.column.property.iri, self._miner.threshold
        questioner = Questioner(iri, self._analysis, self._advice(), threshold, room)
        self.set_aside[iri] = len(questioner.consensus.set_aside)
        return questioner.questions()

    def labels(self) -> dict[str, object]:
        """Only one spelling of a value is sent, so it gets the label of any other."""
        given = {each.text: each.passes for each in self.column.labelled}
        known = (group for paper in exam.PAPERS for group in exam.synonyms(paper))
        return {text: group[0] for group in known for text in group} | {
            node.head.text: given[value.text]
            for node in self._analysis.nodes
            for value in reversed(node.values)
            if value.text in given
        }

    def ask(self, url: str, **settings: object) -> tuple[Score, AdviceReport]:
        """The answers are trusted, as with --no-adviser-exam."""
        self._ledger = MemoryLedger()
        given = {"adviser": "adviser", "adviser_url": url, "adviser_exam": False, **settings}
        report = put(Workspace(given, SILENT), self._ledger, lambda model: self)
        assert report
        return self.score(self._advice()), report

    def score(self, advice: Advice = NO_ADVICE) -> Score:
        mined = self._miner.group(self._analysis, advice)
        return score(self.column.labelled, grouping_of(mined.groups))

    def _advice(self) -> Advice:
        iri = self.column.property.iri
        return self._ledger.advice_on({iri: self.column.values})[iri]


def ceilings(trials: Iterator[Trial], seeds: int) -> None:
    scores: dict[str, dict[str, list[Score]]] = defaultdict(lambda: defaultdict(list))
    requests: Counter[str] = Counter()
    set_aside: Counter[str] = Counter()
    first = values = 0
    with stand_in(None) as server:
        for trial in trials:
            labels, family = trial.labels(), trial.column.family
            first, values = first + trial.first_questions, values + len(trial.column.values)
            scores[ALONE][family].append(trial.score())
            for name, mistakes in MISTAKES.items():
                runs = 1 if mistakes is oracle.no_mistakes else seeds
                for seed in range(runs):
                    server.answer = lambda request, known=(labels, mistakes, seed): completion(
                        oracle.answer(request.question, *known)
                    )
                    found, report = trial.ask(server.url)
                    scores[name][family].append(found)
                    requests[name] += report.requests / runs
                    set_aside[name] += report.set_aside / runs
            server.requests.clear()
    print(f"{first:,} first questions for {values:,} values")
    for name, families in scores.items():
        every = {"all": [each for own in families.values() for each in own], **families}
        cost = f"{requests[name]:,.0f} requests, {set_aside[name]:.0f} set aside"
        print(name, cost, *(f"{k} {_figures(mean(own))}" for k, own in every.items()), sep=" | ")


def real_model(trials: Iterator[Trial], model: str) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        llama_server(convert(model, Path(folder) / "model.gguf")) as url,
    ):
        for trial in trials:
            found, report = trial.ask(url, adviser_timeout=3600, adviser_tokens=1000)
            print(
                f"{trial.column.property.iri}: {len(trial.column.values)} values",
                f"{report.answered} of {report.requests} answered, {report.set_aside} set aside",
                f"{ALONE} {_figures(trial.score())}",
                f"advised {_figures(found)}",
                sep=" | ",
                flush=True,
            )


def _figures(score: Score) -> str:
    return f"F1 {score.f1:.3f} (P {score.precision:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--model", help="A SmolLM2 instruct model's name.")
    parser.add_argument("--smallest", type=int, help="Only this many columns.")
    parser.add_argument("--seeds", type=int, default=2, help="Of the mistakes.")
    arguments = parser.parse_args()
    columns = sorted(read_columns(arguments.data), key=lambda column: len(column.values))
    miner = local_miner(fast=arguments.fast)
    trials = (Trial(miner, column) for column in columns[: arguments.smallest])
    if arguments.model:
        real_model(trials, arguments.model)
    else:
        ceilings(trials, arguments.seeds)


if __name__ == "__main__":
    main()
