"""Split lines of text into rows of cells."""

import csv
import re
import statistics
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Self

from more_itertools import peekable

from synograph.ingest.blocks import MAX_LINE, TOO_LONG, Line
from synograph.ingest.results import SHOWN_CHARACTERS, Reject

TRIPLE_BARS = " ||| "  # never quoted
MAX_LINES_IN_ROW = 100_000
MAX_LONG_CELLS_IN_ROW = 200  # that span lines. Without a limit, stray quotes take quadratic time.
COMPARED_ROWS = 50
AMBIGUOUS_QUOTE = "A quote opens a cell whose lines look like rows, up to line"

# Under the header of a table in Markdown, and around the rows that a database's shell prints.
_RULE_LINE = re.compile(r"(?=.*(--|:-|-:|\|-\|))[\s|:+-]+")


class Row(NamedTuple):
    line: Line  # its first
    cells: list[str]  # stripped, and without empty ones at the end
    width: int  # with those
    written: list[str]  # with their spaces
    merged: Collection[int] = ()  # the columns whose cell is merged with the one above it
    lists: Mapping[int, Sequence[str]] | None = None  # the items of the cells that are lists

    @classmethod
    def of(cls, line: Line, written: list[str], width: int = 0) -> Self:
        cells = list(map(str.strip, written))
        while cells and not cells[-1]:
            cells.pop()
        return cls(line, cells, width or len(written), written)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def items(self, column: int) -> Sequence[str] | None:
        """With their spaces, if the cell is a list."""
        return self.lists.get(column) if self.lists else None

    def without_merged(self) -> "Row":
        written = ["" if at in self.merged else cell for at, cell in enumerate(self.written)]
        return Row.of(self.line, written, self.width) if self.merged else self

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def touches(self, below: Self) -> bool:
        """Whether no empty line is between the two."""
        breaks = sum(cell.count("\n") for cell in self.cells)
        return below.line.number <= self.line.number + breaks + 1


def listed(cells: Iterable[str], most: int = 12) -> str:
    """For a message."""
    shown = [repr(cell[:40]) for cell in cells]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if shown[most:] else "")


def split_rows(lines: Iterable[Line], separator: str) -> Iterator[Row | Reject]:
    """Every row that is not empty."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    ahead, recent = peekable(lines), deque[Row](maxlen=COMPARED_ROWS)
    for line in ahead:
        if len(line.text) > MAX_LINE:
            yield Reject(line.number, f"The line is {TOO_LONG}", line.text[:SHOWN_CHARACTERS])
        elif separator != "|" or not _RULE_LINE.fullmatch(line.text):
            is_quoted = '"' in line.text and separator != TRIPLE_BARS
            if is_quoted:
                row = _quoted_row(line, ahead, separator, recent)
            else:
                row = Row.of(line, line.text.split(separator))
            if isinstance(row, Reject):
                yield row
            elif row.cells:
                recent.append(row)
                yield row


def _quoted_row(
    line: Line, ahead: "peekable[Line]", separator: str, recent: Sequence[Row]
) -> Row | Reject:
    """Takes from `ahead` the further lines of a cell that spans several."""
    # The csv module allows spaces before a quoted cell, but none after it.
    unpadded = re.sub(f'" +(?={re.escape(separator)}|$)', '"', line.text)
    for first in dict.fromkeys([line.text, unpadded]):
        taken: list[Line] = []
        texts = (f"{text}\n" for text in chain([first], _further(line, ahead, separator, taken)))
        try:
            cells = next(csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error:
            ahead.prepend(*taken)
            continue
        row = Row.of(line, cells)
        if taken and _look_like_rows([line, *taken], row, recent, ahead.peek(line), separator):
            ahead.prepend(*taken)
            return Reject(line.number, f"{AMBIGUOUS_QUOTE} {taken[-1].number}", line.text)
        return row
    if separator == "\t":
        return Row.of(line, line.text.split(separator))
    return Reject(line.number, "A quoted cell is not closed, or goes on after it", line.text)


def _further(
    line: Line, ahead: "peekable[Line]", separator: str, taken: list[Line]
) -> Iterator[str]:
    """The lines that a row may go on in. Each is moved from `ahead` to `taken`."""
    size, with_quotes, tabs = len(line.text), 0, line.text.count("\t")
    while ahead and len(taken) < MAX_LINES_IN_ROW - 1 and with_quotes < MAX_LONG_CELLS_IN_ROW:
        text = ahead.peek().text
        size, with_quotes = size + len(text), with_quotes + ('"' in text.replace('""', ""))
        # Dumps with tabs quote nothing: there, a line that is a row by itself is one.
        if size > MAX_LINE or (separator == "\t" and text.count("\t") == tabs > 1):
            return
        taken.append(next(ahead))
        yield text


def _look_like_rows(
    lines: Sequence[Line], row: Row, recent: Sequence[Row], following: Line, separator: str
) -> bool:
    """Whether most lines of a row would be rows, if its quotes were ditto marks or inches."""
    mark = re.escape(separator)
    closed_cell = re.compile(f'(?<![^{mark}])"(?>(?:[^"]++|"")*)"(?![^{mark}])')
    texts = [closed_cell.sub('""', line.text) for line in lines if line.text.strip()]
    others = [each.line.text for each in recent]
    if 2 * sum(text.startswith('"') for text in others) > len(others) and row.width > 1:
        return False  # the table quotes its cells, and these lines do not
    widths = {row.width, statistics.mode([each.width for each in recent] or [1])} - {1}
    if not widths:  # in one column, only a value that the column has tells a row
        return 2 * sum(text in others for text in texts[1:-1]) > len(texts[1:-1])

    def punctuation(text: str) -> tuple[bool, bool]:
        """Prose has a space or the line's end after a comma, and most tables have neither."""
        return f"{separator} " in text, text.endswith(separator)

    unquoted = (text for text in [*others, following.text] if '"' not in text)
    usual = {(False, False), *map(punctuation, unquoted)}
    alike = (t.count(separator) + 1 in widths and punctuation(t) in usual for t in texts)
    return 2 * sum(alike) > len(texts)
