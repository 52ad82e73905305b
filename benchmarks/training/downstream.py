"""Whether boosting makes a fine-tuned classifier more robust to other wordings.

python -m benchmarks.training.downstream TASKS TASK --store STORE --model MODEL --work DIR

Pretraining reads the task's training texts, as in the paper. Each finished model and result is kept
in DIR, so the same command goes on after an interruption. Use a new DIR for other options.
"""

import argparse
import json
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

import torch
from more_itertools import chunked

from benchmarks.training.edits import eda, substituted
from benchmarks.training.models import add_options, pretrained, starting_model, training_synonyms
from benchmarks.training.tasks import TASKS, Row, read_advglue, read_rows, read_task
from synograph.core.settings import Settings
from synograph.ingest.lexicons import read_lexicon
from synograph.models.training.loop import Objective, TrainableModel, mean_outputs, train
from synograph.models.training.plan import Boosting, Schedule
from synograph.text.wordnet import load_wordnet
from synograph.training.substitution import Substitution
from synograph.training.synonyms import Synonyms, collect_synonyms, lexicon_groups, wordnet_groups

PRETRAININGS = {
    "control": None,
    "boosted": Boosting(),
    "no-token": Boosting(token_level=False),
    "no-sentence": Boosting(sentence_level=False),
    "no-expansion": Boosting(),
}
METHODS = ["plain", "eda", *PRETRAININGS]
SUBSTITUTED_SHARE = 0.5  # of a test text's words that have a synonym
MAX_TOKENS = 128


class Classifier(torch.nn.Module):
    """A linear layer over the mean output, which is what boosting acts on."""

    def __init__(self, model: str, labels: list[str]) -> None:
        super().__init__()
        trainable = TrainableModel(model)
        self._tokenizer, self._labels = trainable.tokenizer, labels
        self.network = trainable.network.base_model
        self.head = torch.nn.Linear(self.network.config.hidden_size, len(labels))

    def forward(self, rows: list[Row]) -> tuple[torch.Tensor, torch.Tensor]:
        columns = map(list, zip(*(row.texts for row in rows), strict=True))
        batch = self._tokenizer(
            *columns, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        ).to(self.network.device)
        answers = [self._labels.index(row.label) for row in rows]
        logits = self.head(mean_outputs(self.network, batch))
        return logits, torch.tensor(answers, device=logits.device)

    def loss(self, rows: list[Row]) -> torch.Tensor:
        return torch.nn.functional.cross_entropy(*self(rows))

    @torch.no_grad()
    def accuracy(self, rows: list[Row]) -> float:
        batches = map(self, chunked(sorted(rows, key=length), 32))
        return sum(int((logits.argmax(1) == right).sum()) for logits, right in batches) / len(rows)


class Experiment:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        train_rows, test_rows = read_task(arguments.tasks, TASKS[arguments.task])
        self._corpus = arguments.work / "corpus.txt"
        self._corpus.write_text("\n".join(t for row in train_rows for t in row.texts), "utf-8")
        self._labels = sorted({row.label for row in train_rows})
        self._train = Random(0).sample(train_rows, len(train_rows))[: arguments.train_rows]
        self._clean = Random(0).sample(test_rows, len(test_rows))[: arguments.test_rows]

    def run(self, method: str, seed: int) -> dict[str, float]:
        arguments, rows = self._arguments, self._train
        schedule = Schedule(arguments.epochs, learning_rate=arguments.tuning_rate, seed=seed)
        if method == "eda":  # twice the rows, and so twice the steps
            substitution, random = Substitution(self._synonyms), Random(seed)
            rows = rows + edited(rows, lambda text: eda(text, substitution, random))
        model = self._model(method)
        torch.manual_seed(seed)
        classifier = Classifier(model, self._labels)
        train(classifier, Objective(rows, length, classifier.loss), schedule)
        return {name: classifier.accuracy(rows) for name, rows in self._tests.items()}

    @cached_property
    def _synonyms(self) -> Synonyms:
        return training_synonyms(self._arguments)

    @cached_property
    def _tests(self) -> dict[str, list[Row]]:
        arguments = self._arguments
        if arguments.thesaurus:
            groups = lexicon_groups(read_lexicon(arguments.thesaurus).groups)
        else:
            groups = wordnet_groups(load_wordnet(Settings.read()))
        trained = {text.lower() for variants in self._synonyms.values() for text in variants}
        unseen = collect_synonyms([text for text in g if text not in trained] for g in groups)
        thesaurus, random = Substitution(unseen), Random(0)
        copy = edited(self._clean, lambda t: substituted(t, thesaurus, SUBSTITUTED_SHARE, random))
        tests = {"clean": self._clean, "substituted": copy}
        if adversarial := read_advglue(arguments.tasks, arguments.task):
            tests["advglue"] = adversarial
        if arguments.paraphrased:
            tests["paraphrased"] = read_rows(arguments.paraphrased, TASKS[arguments.task])
        changed = sum(one != other for one, other in zip(self._clean, copy, strict=True))
        print("Test rows:", {name: len(rows) for name, rows in tests.items()}, f"{changed} changed")
        return tests

    def _model(self, method: str) -> str:
        if method not in PRETRAININGS:
            return starting_model(self._arguments)
        folder = self._arguments.work / method
        if not folder.exists():
            synonyms = training_synonyms(self._arguments, expansions=method != "no-expansion")
            trainable = pretrained(self._arguments, [self._corpus], synonyms, PRETRAININGS[method])
            trainable.save(folder.with_suffix(".part"))
            folder.with_suffix(".part").rename(folder)
        return str(folder)


def length(row: Row) -> int:
    return sum(map(len, row.texts))


def edited(rows: list[Row], edit: Callable[[str], str]) -> list[Row]:
    return [Row(tuple(map(edit, row.texts)), row.label) for row in rows]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path, help="the folder of the tasks' files")
    parser.add_argument("task", choices=TASKS)
    add_options(parser)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS[:4])
    parser.add_argument("--thesaurus", type=Path, help="substitutes in the test; or else WordNet")
    parser.add_argument("--paraphrased", type=Path, help="another test file, in the task's format")
    parser.add_argument("--seeds", type=int, default=3, help="of fine-tuning")
    parser.add_argument("--epochs", type=int, default=3, help="of fine-tuning")
    parser.add_argument("--tuning-rate", type=float, default=3e-5)
    parser.add_argument("--train-rows", type=int)
    parser.add_argument("--test-rows", type=int)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    starting_model(arguments)
    experiment = Experiment(arguments)
    for method in arguments.methods:
        runs = []
        for seed in range(arguments.seeds):
            kept = arguments.work / f"{method}-{seed}.json"
            if not kept.exists():
                kept.write_text(json.dumps(experiment.run(method, seed)))
            runs.append(json.loads(kept.read_text()))
        by_test = {name: [100 * run[name] for run in runs] for name in runs[0]}
        figures = (f"{name} {fmean(x):.1f} ± {pstdev(x):.1f}" for name, x in by_test.items())
        print(f"{method}:", ", ".join(figures), flush=True)


if __name__ == "__main__":
    main()
