"""Write a table back with other values, in the format that it came in."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, lookup
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import BinaryIO, TextIO

from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.layout import Layout, find_layout
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.table import Table, open_table
from synograph.normalize.writers.edits import Edits, cell_facts
from synograph.normalize.writers.rdf import Replace, blocks_of
from synograph.normalize.writers.text import WrittenTable


class TableWriter:
    def __init__(self, source: SourceFile, options: ReadOptions, progress: Progress) -> None:
        self._source, self._options, self._progress = source, options, progress
        self._layout: Layout
        self._columns: dict[str, set[int]] = defaultdict(set)  # by property
        self.unreadable = 0  # rows
        self.may_be_wide = False  # it was read as triples, though no header says so

    def facts(self) -> Iterator[Fact]:
        """Comes first. Unlike a load, it needs no subject, and takes the entities' column too."""
        table = self._table()
        if not table.sample:
            return
        self._layout = find_layout(table, self._options)
        self.may_be_wide = not self._layout.header.rows
        for row in self._layout.body(table.rows):
            if isinstance(row, Row):
                for column, fact in cell_facts(self._layout, row).items():
                    self._columns[fact.property].add(column)
                    yield fact
            else:
                self.unreadable += 1

    def write(self, new: Replace, file: TextIO, beside: Collection[str] = ()) -> None:
        """The columns of the properties in `beside` stay, and each gets a clean one."""
        file.write("\ufeff" if self._needs_mark() else "")
        file.writelines(self._text("Rewriting").edited(self._edits(new, beside)))

    def write_binary(self, new: Replace, file: BinaryIO, beside: Collection[str] = ()) -> None:
        edits = self._edits(new, beside)
        with self._progress.task(f"Rewriting {self._source.file_name or self._source.name}"):
            if self._source.binary_format == "xlsx":
                from synograph.normalize.writers.xlsx import rewrite_workbook

                rewrite_workbook(self._source, self._options.sheet, edits, file, self._progress)
            else:
                from synograph.normalize.writers.parquet import rewrite_parquet

                rewrite_parquet(self._source, edits, file)

    def _edits(self, new: Replace, beside: Collection[str]) -> Edits:
        return Edits(self._layout, new, {at for name in beside for at in self._columns[name]})

    def _table(self) -> Table:
        if self._source.binary_format:
            return open_table(iter(()), self._source, self._options, self._progress)
        return self._text("Reading").table

    def _text(self, doing: str) -> WrittenTable:
        blocks = blocks_of(self._source, self._options, self._progress, doing)
        return WrittenTable(self._source.name, blocks, self._options)

    def _needs_mark(self) -> bool:
        """A spreadsheet that could read the source needs a BOM to read the result as UTF-8."""
        with self._source.path.open("rb") as file:
            has_mark = file.read(3).startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
        return has_mark or lookup(self._options.encoding).name != "utf-8"
