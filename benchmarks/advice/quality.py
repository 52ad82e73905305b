"""Score mining with and without advice, which is asked for over HTTP.

python -m benchmarks.advice.quality STORE DATA [--fast]                   the labels answer
python -m benchmarks.advice.quality STORE DATA --model NAME --smallest 3  llama.cpp answers

STORE is any store: it only runs Louvain. DATA is a folder with columns/.
"""

import argparse
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.advice import oracle
from benchmarks.mining.columns import Column, read_columns
from benchmarks.mining.gold import Score, grouping_of, mean, score
from synograph.advice import exam
from synograph.advice.answers import Answer, UnansweredError, read_answer
from synograph.advice.client import Client
from synograph.advice.consensus import weigh
from synograph.advice.plan import questions_from
from synograph.advice.questions import Question
from synograph.advice.settings import AdviceSettings
from synograph.core.progress import SILENT
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.mining.pipeline import mine
from synograph.workspace import Workspace
from tests.advice.llama import convert, llama_server
from tests.advice.stand_in import completion, stand_in

MODEL = "adviser"
ALONE = "mining alone"
MISTAKES = {
    "the labels": oracle.no_mistakes,
    "5% of answers wholly wrong": oracle.wrong_answers,
    "5% of values wrong in every answer": oracle.wrong_values,
}


class Trial:
    """One column, analysed once for all its advisers."""

    def __init__(self, miner: Miner, column: Column) -> None:
        self._miner, self.column = miner, column
        (self._analysis,) = miner.analyse(column.property, column.values)
        self.questions = list(questions_from(column.property.iri, self._analysis))

    def labels(self) -> dict[str, tuple[str, str]]:
        """Only one spelling of a value is sent, so it gets the label of any other."""
        given = {each.text: each.passes for each in self.column.labelled}
        return {
            node.head.text: given[value.text]
            for node in self._analysis.nodes
            for value in reversed(node.values)
            if value.text in given
        }

    def score(self, answers: Sequence[Answer]) -> Score:
        advice = weigh(answers, self.column.values, {MODEL})
        mined = mine(self._analysis, self._miner.threshold, self._miner.cluster, advice)
        return score(self.column.labelled, grouping_of(mined.groups))


def ask(client: Client, questions: Sequence[Question]) -> Iterator[Answer]:
    for question in questions:
        try:
            yield read_answer(client.ask(question), question.block, MODEL)
        except UnansweredError as error:
            print(f"{question.property_name}: {error}")


@contextmanager
def connected(url: str) -> Iterator[Client]:
    settings = AdviceSettings.read(adviser_timeout=3600, adviser_tokens=1000)
    with closing(Client(MODEL, url, settings)) as client:
        yield client


def ceilings(trials: Iterator[Trial], seeds: int) -> None:
    scores: dict[str, dict[str, list[Score]]] = defaultdict(lambda: defaultdict(list))
    requests = values = 0
    with stand_in(None) as server, connected(server.url) as client:
        for trial in trials:
            labels, family = trial.labels(), trial.column.family
            requests, values = requests + len(trial.questions), values + len(trial.column.values)
            scores[ALONE][family].append(trial.score([]))
            for name, mistakes in MISTAKES.items():
                for seed in range(1 if mistakes is oracle.no_mistakes else seeds):
                    server.answer = lambda request, known=(labels, mistakes, seed): completion(
                        oracle.answer(request.question, *known)
                    )
                    scores[name][family].append(trial.score(list(ask(client, trial.questions))))
            server.requests.clear()
    print(f"{requests:,} requests for {values:,} values: one for each {values / requests:.0f}")
    for name, families in scores.items():
        every = {"all": [each for own in families.values() for each in own], **families}
        print(name, *(f"{key} {_figures(mean(own))}" for key, own in every.items()), sep=" | ")


def real_model(trials: Iterator[Trial], model: str) -> None:
    """Its answers are trusted, as with --no-adviser-exam."""
    with (
        tempfile.TemporaryDirectory() as folder,
        llama_server(convert(model, Path(folder) / "model.gguf")) as url,
        connected(url) as client,
    ):
        print("exam:", exam.grade(list(ask(client, exam.QUESTIONS))), flush=True)
        for trial in trials:
            answers = list(ask(client, trial.questions))
            print(
                f"{trial.column.property.iri}: {len(trial.column.values)} values",
                f"{len(answers)} of {len(trial.questions)} answered",
                f"{ALONE} {_figures(trial.score([]))}",
                f"advised {_figures(trial.score(answers))}",
                sep=" | ",
                flush=True,
            )


def _figures(score: Score) -> str:
    return f"F1 {score.f1:.3f} (P {score.precision:.3f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fast", action="store_true")
    parser.add_argument("--model", help="A SmolLM2 instruct model's name.")
    parser.add_argument("--smallest", type=int, help="Only this many columns.")
    parser.add_argument("--seeds", type=int, default=2, help="Of the mistakes.")
    arguments = parser.parse_args()
    columns = sorted(read_columns(arguments.data), key=lambda column: len(column.values))
    with closing(Workspace({"store": arguments.store}, SILENT)) as workspace:
        miner = workspace.miner(BuildOptions(fast=arguments.fast))
        trials = (Trial(miner, column) for column in columns[: arguments.smallest])
        if arguments.model:
            real_model(trials, arguments.model)
        else:
            ceilings(trials, arguments.seeds)


if __name__ == "__main__":
    main()
