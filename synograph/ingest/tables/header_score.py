"""Whether a row names the columns below it, or is one more row of data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from synograph.ingest.tables.rows import Row

ID_NAME = re.compile(r"(?i:(.*[\W_])?(id|iri|uri)|subject|entity|实体)|.*[a-z]I[Dd]")

MOSTLY = 0.8
MAX_LONE_SHARE = 0.25  # of a column's values that occur once: the chance that the next is new
ENOUGH_ROWS = 20  # to say that a column is never empty

_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_]+")


class _Sign(Enum):
    SEEN = auto()  # the column has this value again
    ALIKE = auto()  # it has numbers or codes of this pattern
    UNSEEN = auto()  # it has a few values over and over, and not this one
    UNLIKE = auto()  # a word above numbers, or a gap in a column that has no other
    NONE = auto()


@dataclass(frozen=True)
class HeaderScore:
    """Counts of a row's cells, by how each compares with the rest of its column."""

    seen: int
    as_data: int  # those, and the ones that are alike
    unlike: int
    as_names: int  # those, and the unseen ones

    @classmethod
    def of(cls, row: Row, below: Sequence[Row]) -> Self:
        # Where files were joined, the header comes again, though less often than a value would.
        others = [each for each in below if each.cells != row.cells]
        if len(below) - len(others) > max(1, len(below) // ENOUGH_ROWS):
            others = list(below)
        signs = Counter(
            _sign(cell, [each.cell(column) for each in others])
            for column, cell in enumerate(row.cells)
        )
        seen, unlike = signs[_Sign.SEEN], signs[_Sign.UNLIKE]
        return cls(seen, seen + signs[_Sign.ALIKE], unlike, unlike + signs[_Sign.UNSEEN])

    @property
    def is_data(self) -> bool:
        return self.as_data > 0 and self.as_data >= self.as_names

    @property
    def is_header(self) -> bool:
        return self.as_names > 2 * self.as_data


def _sign(cell: str, column: Sequence[str]) -> _Sign:
    values = Counter(filter(None, column))
    if not cell:
        return _Sign.UNLIKE if values.total() == len(column) >= ENOUGH_ROWS else _Sign.NONE
    if cell in values:
        # A survey's tick box has its own name as its one value.
        return _Sign.SEEN if len(values) > 1 else _Sign.NONE
    with_digits = sum(count for value, count in values.items() if _DIGIT.search(value))
    if with_digits > MOSTLY * values.total():
        if _pattern(cell) in set(map(_pattern, values)):
            return _Sign.ALIKE
        is_word = _LETTERS.search(cell) and not any(map(_LETTERS.search, values))
        return _Sign.UNLIKE if is_word or not _DIGIT.search(cell) else _Sign.NONE
    lone = sum(count == 1 for count in values.values())
    is_new = lone < MAX_LONE_SHARE * values.total()
    return _Sign.UNSEEN if is_new or ID_NAME.fullmatch(cell) or cell == "name" else _Sign.NONE


def _pattern(cell: str) -> str:
    return _DIGIT.sub("9", _LETTERS.sub("a", cell))
