"""F1 against the number of decisions, in the review queue's order and in a random one.

benchmarks.mining.quality runs it on what it has mined.
"""

import random
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from benchmarks.curation.review_curator import Answerable, Curator
from benchmarks.mining.columns import Column
from benchmarks.mining.gold import grouping_of, score
from benchmarks.plots import plot_beside_baseline
from synograph.mining.pipeline import Mined

DECISIONS = 20

Choose = Callable[[Curator], Answerable | None]


def in_order(curator: Curator) -> Answerable | None:
    return next(curator.questions(), None)


def at_random(seed: int) -> Choose:
    choice = random.Random(seed).choice
    return lambda curator: choice(list(curator.questions()) or [None])


def curve(curator: Curator, column: Column, choose: Choose) -> list[float]:
    scores = [score(column.labelled, grouping_of(curator.standing.synsets)).f1]
    while len(scores) <= DECISIONS and (asked := choose(curator)):
        curator.answer(asked)
        scores.append(score(column.labelled, grouping_of(curator.standing.synsets)).f1)
    return scores + scores[-1:] * (DECISIONS + 1 - len(scores))


class Curves:
    def __init__(self) -> None:
        self._by_family: dict[str, list[list[list[float]]]] = defaultdict(list)

    def add(self, column: Column, mined: Mined) -> None:
        both = [curve(Curator(column, mined), column, c) for c in (in_order, at_random(0))]
        for family in ("all", column.family):
            self._by_family[family].append(both)

    def report(self) -> None:
        print(f"family | F1 | after {DECISIONS} answers | error removed | in a random order")
        for family, curves in self._by_family.items():
            queue, shuffled = np.mean(curves, axis=0)
            removed = (f"{(f1[-1] - f1[0]) / (1 - f1[0]):.0%}" for f1 in (queue, shuffled))
            print(family, f"{queue[0]:.3f}", f"{queue[-1]:.3f}", *removed, sep=" | ")

    def plot(self, path: str) -> None:
        queue, shuffled = np.mean(self._by_family["all"], axis=0)
        plot_beside_baseline(
            path,
            range(DECISIONS + 1),
            {"a random order": shuffled, "the queue's order": queue},
            xlabel="decisions for each property",
            ylabel="mean pairwise F1",
            xticks=range(0, DECISIONS + 1, 5),
        )
