"""Fit the shipped scorer to all labelled columns, and one more for each fold without that fold.

python -m benchmarks.mining.fit STORE DATA SCORERS

SCORERS is a folder for the results. Its all.json is what synograph/mining/scorer.json holds.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.mining.columns import FOLDS, Column, folds, read_all
from benchmarks.mining.store import loaded_store
from synograph.mining.analysis import Analysis
from synograph.mining.examples import answered_pairs, by_labels
from synograph.mining.miner import Miner
from synograph.mining.scoring import fit
from synograph.mining.scoring.model import read_scorer


def analysed(miner: Miner, column: Column) -> Analysis:
    (analysis,) = miner.analyse(column.property, column.values)
    return analysis


def held_out(miner: Miner, data: Path, scorers: Path) -> Iterator[tuple[Column, Miner]]:
    """Each column, with a scorer that never saw its data set."""
    columns = read_all(data)
    fold = folds(columns)
    miners = [replace(miner, scorer=read_scorer(scorers / f"{n}.json")) for n in range(FOLDS)]
    return ((column, miners[fold[column.property.iri]]) for column in columns)


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    for name in ("store", "data", "scorers"):
        parser.add_argument(name, type=Path)
    return parser


def main() -> None:
    given = arguments(__doc__).parse_args()
    columns = read_all(given.data)
    with loaded_store(given.store) as store:
        miner = store.miner()
        examples = [
            example
            for column in columns
            for example in answered_pairs(
                column.property.iri,
                analysed(miner, column),
                by_labels({each.text: each.passes for each in column.labelled}),
            )
        ]
    print(f"{len(examples):,} labelled pairs, {sum(each.same for each in examples):,} together")
    fold = folds(columns)
    given.scorers.mkdir(exist_ok=True)
    for name in ("all", *range(FOLDS)):
        scorer = fit.fit(miner.scorer, [e for e in examples if fold[e.property] != name])
        (given.scorers / f"{name}.json").write_text(scorer.text(), encoding="utf-8")


if __name__ == "__main__":
    main()
