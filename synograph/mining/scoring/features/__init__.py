"""What the scorer knows of a pair. No feature names a value, so a fitted scorer holds none."""

from collections.abc import Sequence

import numpy as np

from synograph.mining.scoring.comparison import Comparison
from synograph.mining.scoring.features import extra_words, messiness, related_words, wholes
from synograph.mining.scoring.features.family import Numbers

FAMILIES = (related_words.feature, extra_words.feature, wholes.feature, messiness.feature)
FEATURES = {name: each for family in FAMILIES for name, each in family.features.items()}
COLUMNS = {name: column for column, name in enumerate(FEATURES)}


def measure(comparisons: Sequence[Comparison]) -> Numbers:
    """A row for each, and a column for each feature. Rounded, so no last digit decides anything."""
    table: Numbers = np.hstack([family.measure(comparisons) for family in FAMILIES]).round(3)
    return table


def reasons(row: Numbers) -> tuple[str, ...]:
    """The kinds of evidence that speak for a pair."""
    named = dict.fromkeys(each.reason for at, each in _TELLING if row[at] >= each.reason_from)
    if len(named) > 1:
        named.pop(wholes.SIMILAR_SPELLING, None)  # which the others imply
    return tuple(named) or ("nearest neighbour",)


_TELLING = [(column, each) for column, each in enumerate(FEATURES.values()) if each.reason]
