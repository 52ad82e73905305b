"""A file as rows, however it was saved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from more_itertools import spy

from synograph.core.progress import Progress
from synograph.ingest.blocks import Block, Line, whole_lines
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Reject
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import Row, split_rows
from synograph.ingest.tables.separators import find_separator

SNIFFED_LINES = 300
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
    head, all_lines = spy(lines, SNIFFED_LINES)
    separator = options.separator or find_separator(name, head, may_be_one_column=options.wide)
    return Table.of(name, split_rows(all_lines, separator), separator)
