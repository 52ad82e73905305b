"""What adjective-noun training does to the variety of similes, with the paper's first pattern.

python -m benchmarks.training.variety TEST.tsv CORPUS... --model MODEL --work DIR

The corpus `glosses` is WordNet's definitions and examples. Parses are kept in DIR.
"""

import argparse
import pickle
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

from synograph.core.progress import SILENT
from synograph.core.settings import Settings
from synograph.models.training.loop import TrainableModel, train
from synograph.models.training.objectives import masking_objective
from synograph.models.training.plan import DEFAULT_PARSER, MOST_MASKS, Schedule
from synograph.similes.evaluation import measure
from synograph.similes.patterns import PatternSet, clozes
from synograph.similes.prober import Prober
from synograph.similes.questions import read_examples
from synograph.similes.ranking import probe
from synograph.similes.records import TASKS
from synograph.text.wordnet import load_wordnet
from synograph.training.corpus import Corpus, Parse
from synograph.training.examples import choose_masks
from synograph.workspace import Workspace

K = 10
PAPERS_QUESTIONS = 145  # p@K falls as the questions grow in number
SAMPLES = 20
GLOSSES = 40_000


def write_glosses(path: Path) -> None:
    wordnet = load_wordnet(Settings.read())
    senses = (s for pos in "nav" for w in wordnet.lemmas(pos) for s in wordnet.senses(w, pos))
    parts = {part.strip(' "') for sense in senses for part in sense.gloss.split(";")}
    chosen = Random(0).sample(sorted(filter(None, parts)), GLOSSES)
    path.write_text("".join(f"{part[0].upper()}{part[1:]}.\n" for part in chosen), encoding="utf-8")


def parses(names: Sequence[str], trainable: TrainableModel, work: Path) -> Iterator[Parse]:
    def fits(text: str) -> bool:
        return len(trainable.encode(text).input_ids) < Schedule.max_tokens

    for name in names:
        path, kept = Path(name), work / f"{Path(name).name}.parses"
        if not kept.exists():
            if name == "glosses":
                write_glosses(path := work / "glosses.txt")
            kept.write_bytes(pickle.dumps(list(Corpus([path], fits).parses(DEFAULT_PARSER))))
        yield from pickle.loads(kept.read_bytes())


def variety(rankings: Sequence[Sequence[object]]) -> float:
    """p@K, as the mean over samples of the paper's size."""
    samples = (Random(seed).sample(rankings, PAPERS_QUESTIONS) for seed in range(SAMPLES))
    return fmean(measure(sample, [()] * len(sample))[f"p@{K}"] for sample in samples)


def report(title: str, model: str, test: Path, masked: set[str]) -> None:
    prober = Prober(Workspace({"simile_model": model}, SILENT))
    examples = read_examples(test, partial(prober.question, language="en"))
    for task in TASKS:
        vocabulary = prober.vocabulary("en", task)
        own = [example for example in examples if example.question.task == task]
        questions = [example.question for example in own]
        single = PatternSet.of("en", task).unweighted(["p1"])
        answers = dict(probe(vocabulary, questions, single))
        lemmas = {word.text: word.lemma for word in vocabulary.words}
        rankings = [[lemmas[each.word] for each in answers[question]] for question in questions]
        figures = measure(rankings, [vocabulary.language.synonyms(e.answer, task) for e in own])
        first = [each for question in questions for each in answers[question][:K]]
        filled = vocabulary.model.fill(
            [clozes(vocabulary.language, question, single[0])[0] for question in questions]
        )
        tokens = [(-scores[0]).argsort()[:K].tolist() for scores in filled]
        print(
            f"{title}, {task}: MRR {figures['mrr']:.3f}",
            f"p@{K} {figures[f'p@{K}']:.3f}",
            f"of {PAPERS_QUESTIONS} questions {variety(rankings):.3f}",
            f"of any token {variety(tokens):.3f}",
            f"commonness {fmean(each.commonness for each in first):.2f}",
            f"masked in training {fmean(each.word in masked for each in first):.0%}",
            f"'good' in 15 {fmean('good' in ranking[:15] for ranking in rankings):.0%}",
            sep=" | ",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("corpus", nargs="+")
    parser.add_argument("--model", required=True)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--examples", type=int, help="most examples")
    parser.add_argument("--most-masks", type=int, default=MOST_MASKS)
    parser.add_argument("--epochs", type=int, default=Schedule.epochs)
    parser.add_argument("--learning-rate", type=float, default=Schedule.learning_rate)
    arguments = parser.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    trainable = TrainableModel(arguments.model)
    parsed = parses(arguments.corpus, trainable, arguments.work)
    words = list(islice(choose_masks(parsed, arguments.most_masks, Random(0)), arguments.examples))
    masked = {word.word.casefold() for word in words}
    nouns = fmean(word.kind == "noun" for word in words)
    print(f"{len(words):,} examples of {len(masked):,} words, {nouns:.0%} nouns", flush=True)
    report("before", arguments.model, arguments.test, masked)
    schedule = Schedule(epochs=arguments.epochs, learning_rate=arguments.learning_rate)
    train(trainable.network, masking_objective(trainable, words), schedule)
    trainable.save(arguments.work / "trained")
    report("after", str(arguments.work / "trained"), arguments.test, masked)


if __name__ == "__main__":
    main()
