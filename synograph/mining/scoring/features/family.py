"""How a feature is declared: as a function, whose docstring says what it means."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from synograph.mining.scoring.comparison import Comparison

S = TypeVar("S")
Numbers = NDArray[np.float64]
Measure = Callable[[S], float]

ABSENT = -1000.0  # stands for a feature that does not apply


class Direction(IntEnum):
    """What more of a feature says about a pair. Holding a fit to that steadies it."""

    FOR = 1
    AGAINST = -1
    EITHER = 0


FOR, AGAINST, EITHER = Direction


class Feature(NamedTuple):
    measure: Measure[Any]
    meaning: str
    direction: Direction
    reason: str  # that a link gives, if the feature reaches `reason_from`
    reason_from: float


class Family(Generic[S]):
    """Features of one subject, such as a pair's extra words. A pair without it has none."""

    def __init__(self, subject: Callable[[Comparison], S | None]) -> None:
        self._subject = subject
        self.features: dict[str, Feature] = {}

    def __call__(
        self, direction: Direction, reason: str = "", reason_from: float = 1
    ) -> Callable[[Measure[S]], Measure[S]]:
        def declare(measure: Measure[S]) -> Measure[S]:
            meaning = measure.__doc__ or ""
            feature = Feature(measure, meaning, direction, reason, reason_from)
            self.features[measure.__name__] = feature
            return measure

        return declare

    def measure(self, comparisons: Sequence[Comparison]) -> Numbers:
        """A subject that several pairs share is measured once."""
        found = list(map(self._subject, comparisons))
        rows = {each: row for row, each in enumerate(dict.fromkeys(filter(None, found)))}
        table = np.full((len(rows) + 1, len(self.features)), ABSENT)
        for column, feature in enumerate(self.features.values()):
            table[:-1, column] = list(map(feature.measure, rows))
        return table[[rows[each] if each else -1 for each in found]]
