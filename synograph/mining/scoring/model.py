"""The scorer: boosted trees that give a pair of values its probability of being synonyms."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.core.files import read_text
from synograph.mining.scoring.features import COLUMNS
from synograph.mining.scoring.features.family import Numbers

FORMAT = 2  # raise it when a feature changes its meaning
MAX_LEAVES = 32  # of a tree, which are the bits of one number
ROWS_AT_ONCE = 500  # few enough for the processor's cache

# A leaf's log-odds, or [feature, threshold, the tree up to that, the tree above it].
Tree = float | list[Any]
# For a pair without embeddings, and for one with them.
Stage = Literal["fast", "encoder"]
STAGES: tuple[Stage, ...] = ("fast", "encoder")

_ALL_LEAVES = (1 << MAX_LEAVES) - 1


class Forest:
    """Trees whose leaves add up, scored a feature at a time as in the QuickScorer algorithm.

    A value above a threshold rules out the leaves on its low side. A row reaches the first leaf
    that nothing has ruled out.
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.trees = list(trees)
        self._leaves = np.zeros((len(trees), MAX_LEAVES))
        self._splits: dict[int, list[tuple[float, int, int]]] = defaultdict(list)

        def add(number: int, tree: Tree, first: int) -> int:
            """Returns the place of the leaf that follows this branch."""
            if not isinstance(tree, list):
                self._leaves[number, first] = float(tree)
                return first + 1
            feature, threshold, low, high = tree
            middle = add(number, low, first)
            left = _ALL_LEAVES & ~((1 << middle) - (1 << first))
            self._splits[_column(feature)].append((float(threshold), number, left))
            return add(number, high, middle)

        for number, tree in enumerate(trees):
            add(number, tree, 0)

    def log_odds(self, table: Numbers) -> Numbers:
        """`table` is as `features.measure` gives it."""
        starts = range(0, len(table), ROWS_AT_ONCE)
        return np.concatenate([[], *(self._sums(table[at : at + ROWS_AT_ONCE]) for at in starts)])

    def _sums(self, table: Numbers) -> Numbers:
        left = np.full((len(table), len(self.trees)), _ALL_LEAVES, np.uint32)
        for column, (thresholds, masks) in self._masks.items():
            left &= masks[thresholds.searchsorted(table[:, column])]
        first = np.bitwise_count(~left & (left - 1))
        sums: Numbers = self._leaves[np.arange(len(self.trees)), first].sum(axis=1)
        return sums

    @cached_property
    def _masks(self) -> dict[int, tuple[Numbers, NDArray[np.uint32]]]:
        """For each feature, its thresholds, and the leaves left to a value above n of them."""
        found = {}
        for column, splits in self._splits.items():
            thresholds = np.unique([threshold for threshold, _, _ in splits])
            masks = np.full((len(thresholds) + 1, len(self.trees)), _ALL_LEAVES, np.uint32)
            for threshold, number, left in splits:
                masks[thresholds.searchsorted(threshold) + 1 :, number] &= left
            found[column] = thresholds, masks
        return found


class Scorer:
    def __init__(self, forests: Mapping[Stage, Forest]) -> None:
        self.forests = forests
        self.identity = digest([forests[stage].trees for stage in STAGES], 8)

    @classmethod
    def parse(cls, text: str, name: str) -> Self:
        try:
            content = json.loads(text)
            if content["format"] != FORMAT:
                raise InputError(
                    "it is of another version of Synograph. Run `synograph build --unset scorer`, "
                    "and then fit it again."
                )
            return cls({stage: Forest(content[stage]) for stage in STAGES})
        except InputError as error:
            raise InputError(f"Cannot use the scorer {name}: {error}") from None
        except (LookupError, TypeError, ValueError, RecursionError):
            raise InputError(f"{name} is not a scorer. `synograph refit` writes one.") from None

    def log_odds(self, table: Numbers) -> Numbers:
        embedded = has_meaning(table)
        found = np.zeros(len(table))
        found[embedded] = self.forests["encoder"].log_odds(table[embedded])
        found[~embedded] = self.forests["fast"].log_odds(table[~embedded])
        return found

    def text(self) -> str:
        """JSON, with a tree to a line."""
        lines = {
            stage: ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in forest.trees)
            for stage, forest in self.forests.items()
        }
        stages = "".join(f',\n"{stage}": [\n{lines[stage]}\n]' for stage in STAGES)
        return f'{{"format": {FORMAT}{stages}}}\n'


@cache
def shipped_scorer() -> Scorer:
    return Scorer.parse((files(__package__) / "scorer.json").read_text(encoding="utf-8"), "shipped")


def has_meaning(table: Numbers) -> NDArray[np.bool_]:
    return table[:, COLUMNS["meaning"]] >= -1


def probability(log_odds: Numbers) -> Numbers:
    probabilities: Numbers = (1 / (1 + np.exp(-log_odds))).round(3)
    return probabilities


def _column(feature: str) -> int:
    if feature not in COLUMNS:
        hint = "".join(f" Is {each!r} meant?" for each in get_close_matches(feature, COLUMNS, 1))
        raise InputError(f"it names the unknown feature {feature!r}.{hint}")
    return COLUMNS[feature]


def read_scorer(path: Path) -> Scorer:
    return Scorer.parse(read_text(path), str(path))
