"""Fit the shipped scorer to all labelled columns, and one more for each fold without that fold.

python -m benchmarks.mining.fit DATA SCORERS

SCORERS is a folder for the results. Its all.json is the file synograph/mining/scoring/scorer.json.
"""

import argparse
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from benchmarks.mining.columns import FOLDS, Column, damped, folds, read_all
from benchmarks.mining.typos import plant
from synograph.core.progress import SILENT
from synograph.core.settings import Settings
from synograph.miner_config import MinerConfig
from synograph.mining.analysis import Analysis
from synograph.mining.examples import answered_pairs, by_labels
from synograph.mining.grouping.louvain import louvain
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.mining.scoring import fit
from synograph.mining.scoring.model import STAGES, Forest, Scorer, shipped_scorer
from synograph.text.dictionary import EnglishDictionary
from synograph.text.spelling import tokenize
from synograph.text.wordnet import load_wordnet

PLANTED_SHARES = (0.03, 0.002)
MAX_PLANTED_VALUES = 150  # of a column, since a typo teaches much the same in a longer one
RARE = 20  # facts, of a value whose words may be forgotten
UNFITTED = Scorer({stage: Forest([]) for stage in STAGES})


class Forgetful(EnglishDictionary):
    """Most rare terms and names in users' data are in no dictionary, unlike the written ones."""

    def __init__(self, column: Column) -> None:
        super().__init__(load_wordnet(Settings.read()))
        rare, common = (
            {w for v in column.values if (v.count <= RARE) == is_rare for w in tokenize(v.text)}
            for is_rare in (True, False)
        )
        frequency, is_word = self.frequency, self.is_word
        lost = {word for word in rare - common if frequency(word) < 3.5}
        self.frequency = lambda word: 0.0 if word in lost else frequency(word)
        self.is_word = lambda word: word not in lost and is_word(word)


def local_miner(scorer: Scorer | None = None, **options: Any) -> Miner:
    """The product's miner, with Louvain in this process."""
    config = MinerConfig(BuildOptions(**options), scorer or shipped_scorer(), ())
    return config.miner(Settings.read(), SILENT, louvain)


def analysed(miner: Miner, column: Column) -> Analysis:
    (analysis,) = miner.analyse(column.property, column.values)
    return analysis


def examples_of(miner: Miner, column: Column) -> Iterator[fit.Examples]:
    """The column's labelled pairs, and those of copies that were changed to teach one thing."""

    def pairs(version: Column, weight: float, using: Miner = miner) -> fit.Examples:
        answer = by_labels({each.text: each.passes for each in version.labelled})
        return answered_pairs(analysed(using, version), answer)._replace(weight=weight)

    if column.family == "tidy":
        yield pairs(damped(column), 0.6)
        yield pairs(column, 0.3)
    else:
        yield pairs(column, 1)
    if column.family == "lookalikes":
        yield pairs(column, 0.6, replace(miner, dictionary=lambda: Forgetful(column)))
    if column.family in ("tidy", "lookalikes") and len(column.values) <= MAX_PLANTED_VALUES:
        yield from (pairs(plant(damped(column), share), 0.25) for share in PLANTED_SHARES)


def held_out(miner: Miner, data: Path, scorers: Path) -> Iterator[tuple[Column, Miner]]:
    """Each column, with a scorer that never saw its data set."""
    columns = read_all(data)
    fold = folds(columns)
    texts = ((scorers / f"{n}.json").read_text(encoding="utf-8") for n in range(FOLDS))
    miners = [replace(miner, scorer=Scorer.parse(text, "of a fold")) for text in texts]
    return ((column, miners[fold[column.property.iri]]) for column in columns)


def write_scorers(examples: Iterable[tuple[int, fit.Examples]], folder: Path) -> None:
    """Each comes with its fold."""
    folder.mkdir(exist_ok=True)
    for name in ("all", *range(FOLDS)):
        scorer = fit.fit(UNFITTED, [each for fold, each in examples if fold != name])
        (folder / f"{name}.json").write_text(scorer.text(), encoding="utf-8")


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    for name in ("data", "scorers"):
        parser.add_argument(name, type=Path)
    return parser


def main() -> None:
    given = arguments(__doc__).parse_args()
    columns, miner = read_all(given.data), local_miner(UNFITTED)
    fold = folds(columns)
    examples = [(fold[c.property.iri], each) for c in columns for each in examples_of(miner, c)]
    answers = [same for _, each in examples for same in each.same]
    print(f"{len(answers):,} labelled pairs, {sum(answers):,} together")
    write_scorers(examples, given.scorers)


if __name__ == "__main__":
    main()
