"""The second voice: boosted trees that give a pair of values its probability of being synonyms."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray

from synograph.core.digests import digest
from synograph.core.errors import InputError

FORMAT = 1  # raise it when a feature changes its meaning
ABSENT = -1000.0  # stands for a feature that does not apply
ROWS_AT_ONCE = 2000

# A leaf's log-odds, or [feature, threshold, the tree up to that, the tree above it].
Tree = float | list[Any]
# Without a neural model, and with the encoder. Entailment corrects the second.
Stage = Literal["fast", "encoder", "entailment"]
STAGES: tuple[Stage, ...] = ("fast", "encoder", "entailment")
Numbers = NDArray[np.float64]


class Forest:
    """Trees whose leaves add up. All are walked at once, a level at a time."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = list(trees)
        self._features: dict[str, int] = {}
        nodes: list[tuple[int, float, int, int, float]] = []

        def add(tree: Tree) -> int:
            if isinstance(tree, list):
                feature, threshold, low, high = tree
                column = self._features.setdefault(feature, len(self._features))
                nodes.append((column, float(threshold), add(low), add(high), 0.0))
            else:
                nodes.append((0, 0.0, len(nodes), len(nodes), float(tree)))
            return len(nodes) - 1

        self._roots = np.array(list(map(add, self.trees or [0.0])))
        columns = map(np.array, zip(*nodes, strict=True))
        self._column, self._threshold, self._low, self._high, self._leaf = columns

    def log_odds(self, rows: Sequence[Mapping[str, float]]) -> Numbers:
        return np.concatenate([np.zeros(0), *map(self._walk, sliced(rows, ROWS_AT_ONCE))])

    def _walk(self, rows: Sequence[Mapping[str, float]]) -> Numbers:
        table = as_table(rows, list(self._features) or [""])
        at = np.tile(self._roots, len(rows))
        starts = np.repeat(np.arange(len(rows)) * table.shape[1], len(self._roots))
        moving = np.flatnonzero(self._low[at] != at)
        while moving.size:
            here = at[moving]
            above = table.ravel()[starts[moving] + self._column[here]] > self._threshold[here]
            at[moving] = here = np.where(above, self._high[here], self._low[here])
            moving = moving[self._low[here] != here]
        sums: Numbers = self._leaf[at].reshape(len(rows), -1).sum(axis=1)
        return sums


class Scorer:
    def __init__(self, forests: Mapping[Stage, Forest]) -> None:
        self.forests = forests
        self.identity = digest([forests[stage].trees for stage in STAGES], 8)

    @classmethod
    def parse(cls, text: str, name: str) -> Self:
        try:
            content = json.loads(text)
            if content["format"] != FORMAT:
                raise InputError(f"The scorer {name} is of another Synograph. Fit it again.")
            return cls({stage: Forest(content[stage]) for stage in STAGES})
        except (LookupError, TypeError, ValueError, RecursionError):
            raise InputError(f"{name} is not a scorer. `synograph refit` writes one.") from None

    def text(self) -> str:
        """JSON, with a tree to a line."""
        lines = {
            stage: ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in forest.trees)
            for stage, forest in self.forests.items()
        }
        stages = "".join(f',\n"{stage}": [\n{lines[stage]}\n]' for stage in STAGES)
        return f'{{"format": {FORMAT}{stages}}}\n'


def read_scorer(path: Path) -> Scorer:
    try:
        return Scorer.parse(path.read_text(encoding="utf-8", errors="replace"), str(path))
    except OSError as error:
        raise InputError(
            f"Cannot read the scorer {path}: {error.strerror}. --unset scorer forgets it."
        ) from None


@cache
def shipped_scorer() -> Scorer:
    return Scorer.parse((files(__package__) / "scorer.json").read_text(encoding="utf-8"), "shipped")


def as_table(rows: Sequence[Mapping[str, float]], features: Sequence[str]) -> Numbers:
    """Rounded, so that the last digit of a cosine decides nothing."""
    cells = [[row.get(name, ABSENT) for name in features] for row in rows]
    return np.array(cells, np.float64).reshape(len(rows), len(features)).round(3)


def probability(log_odds: Numbers) -> Numbers:
    probabilities: Numbers = (1 / (1 + np.exp(-log_odds))).round(3)
    return probabilities
