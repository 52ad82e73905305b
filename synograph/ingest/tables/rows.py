"""Split lines of text into rows of cells."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from typing import NamedTuple, Self

from more_itertools import consume, peekable

from synograph.ingest.blocks import MAX_LINE, TOO_LONG, Line
from synograph.ingest.results import Reject

TRIPLE_BARS = " ||| "  # never quoted
MAX_LINES_IN_ROW = 200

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
    ahead = peekable(lines)
    for line in ahead:
        if len(line.text) > MAX_LINE:
            yield Reject(line.number, f"The line is {TOO_LONG}", line.text)
            continue
        if separator == "|" and _RULE_LINE.fullmatch(line.text):
            continue
        quoted = '"' in line.text and separator != TRIPLE_BARS
        found = _unquote(line, ahead, separator) if quoted else line.text.split(separator)
        if found is None:
            yield Reject(line.number, "A quoted cell is not closed, or goes on after it", line.text)
        elif (row := Row.of(line, found)).cells:
            yield row


def _unquote(line: Line, ahead: "peekable[Line]", separator: str) -> list[str] | None:
    """Takes from `ahead` the further lines of a cell that spans several."""
    verbatim = line.text.split(separator)

    def may_continue(text: str) -> bool:
        # Dumps with tabs quote nothing: there, a line that is a row by itself is one.
        return separator != "\t" or not text.count("\t") + 1 == len(verbatim) > 2

    # The csv module allows spaces before a quoted cell, but none after it.
    unpadded = re.sub(f'" +(?={re.escape(separator)}|$)', '"', line.text)
    for first in dict.fromkeys([line.text, unpadded]):
        texts = (f"{text}\n" for text in chain([first], takewhile(may_continue, _peek(ahead))))
        reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
        with suppress(csv.Error):
            cells = next(reader)
            consume(ahead, reader.line_num - 1)
            return cells
    return verbatim if separator == "\t" else None


def _peek(ahead: "peekable[Line]") -> Iterator[str]:
    with suppress(IndexError):
        for index in range(MAX_LINES_IN_ROW - 1):
            yield ahead[index].text
