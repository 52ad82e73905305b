"""A file as rows, however it was saved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, tee

from more_itertools import spy

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.ingest.blocks import Block, Line, whole_lines
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Reject
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import AMBIGUOUS_QUOTE, Row, split_rows
from synograph.ingest.tables.separators import find_separator

SAMPLE_ROWS = 1000


@dataclass(frozen=True)
class Table:
    name: str  # for messages
    sample: list[Row]  # its first rows
    rows: Iterator[Row | Reject]  # all, to be read once
    separator: str = ""  # if it is text
    has_schema: bool = False  # then the first row is the header, whatever it looks like

    @classmethod
    def of(
        cls, name: str, rows: Iterable[Row | Reject], separator: str = "", has_schema: bool = False
    ) -> "Table":
        head, all_rows = spy(rows, SAMPLE_ROWS)
        sample = [row for row in head if isinstance(row, Row)]
        return cls(name, sample, iter(all_rows), separator, has_schema)


def open_table(
    blocks: Iterator[Block], source: SourceFile, options: ReadOptions, progress: Progress
) -> Table:
    """`blocks` are read only if the source is text."""
    # The libraries are imported late: most loads need neither.
    match source.binary_format:
        case "xlsx":
            from synograph.ingest.tables.xlsx.sheet import sheet_rows

            return Table.of(source.name, sheet_rows(source, options.sheet, progress))
        case "parquet":
            from synograph.ingest.tables.parquet import parquet_rows

            return Table.of(source.name, parquet_rows(source), has_schema=True)
    lines = chain.from_iterable(block.numbered_lines() for block in whole_lines(blocks))
    return text_table(source.name, lines, options)


def text_table(name: str, lines: Iterable[Line], options: ReadOptions) -> Table:
    if not (separator := options.separator):
        lines, sniffed = tee(lines)
        separator = find_separator(name, sniffed, may_be_one_column=options.wide)
        del sniffed  # or it would hold every line
    return Table.of(name, _unambiguous(name, split_rows(lines, separator)), separator)


def _unambiguous(name: str, rows: Iterable[Row | Reject]) -> Iterator[Row | Reject]:
    for row in rows:
        if isinstance(row, Reject) and row.reason.startswith(AMBIGUOUS_QUOTE):
            raise InputError(
                f"{name}, {row}. If the quotes are text, remove them, or double them within a "
                "quoted cell. If those lines are one cell, save the table as .xlsx or Parquet."
            )
        yield row
