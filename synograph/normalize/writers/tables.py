"""Write a table back with other values, in the format that it came in."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.core.progress import SILENT, Progress
from synograph.ingest.tables.layout import Layout, NotTriplesError, find_layout
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.table import Table, open_table
from synograph.normalize.writers.edits import Edits, value_of
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.text import WrittenTable
from synograph.normalize.writers.writer import Replacements, Written

FORMULA_STARTS = tuple("=+-@")


class TableWriter:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._layout: Layout
        self._columns: dict[str, set[int]]  # by property
        self._unreadable = 0
        self.properties: dict[str, None] = {}

    def values(self, wanted: Callable[[str], bool]) -> Counter[Fact]:
        """A table is wide if it is no other."""
        options = self._files.options
        with suppress(NotTriplesError):
            values = self._read(wanted, self._files.progress)
            if values or options.wide or options.columns or self._layout.header.rows:
                return values
        self._files = replace(self._files, options=replace(options, wide=True))
        return self._read(wanted, SILENT)  # the notes have been given

    def write(self, replacements: Replacements, beside: Collection[str] = ()) -> Written:
        files = self._files
        safe = {v: texts for v, texts in replacements.items() if not _makes_formula(v, texts)}
        changing = self._columns_of({value.property for value in safe})
        edits = Edits(self._layout, safe, changing, self._columns_of(beside))
        if files.source.binary_format:
            with files.progress.task(files.title("Rewriting")):
                lost = self._write_binary(edits)
        else:
            lost = files.lost_encoding
            # A spreadsheet that could read the source needs the mark to read the result as UTF-8.
            files.target.write("\ufeff" if lost or files.has_byte_order_mark else "")
            files.target.writelines(self._text("Rewriting").edited(edits))
        return Written(edits.made, self._unreadable, lost)

    def _read(self, wanted: Callable[[str], bool], progress: Progress) -> Counter[Fact]:
        """Unlike a load, it needs no subject, and takes the entities' column too."""
        table, values = self._table(progress), Counter[Fact]()
        self._columns, self._unreadable, self.properties = defaultdict(set), 0, {}
        if not table.sample:
            raise InputError(f"{table.name} has no rows.")
        self._layout = find_layout(table, self._files.options)
        for row in self._layout.body(table.rows):
            if not isinstance(row, Row):
                self._unreadable += 1
                continue
            for at, (property, _) in self._layout.values(row).items():
                self.properties[property] = None
                if wanted(property):
                    self._columns[property].add(at)
                    for text in row.items(at) or [row.written[at]]:
                        values[value_of(property, text)] += 1
        return values

    def _write_binary(self, edits: Edits) -> list[str]:
        """The libraries are imported late: most runs need neither."""
        if self._files.source.binary_format == "xlsx":
            from synograph.normalize.writers.xlsx.rewrite import rewrite_workbook

            return rewrite_workbook(self._files, edits)
        from synograph.normalize.writers.parquet.rewrite import rewrite_parquet

        rewrite_parquet(self._files, edits)
        return []

    def _columns_of(self, properties: Collection[str]) -> list[int]:
        return sorted({at for name in properties for at in self._columns[name]})

    def _table(self, progress: Progress) -> Table:
        files = self._files
        if files.source.binary_format:
            return open_table(iter(()), files.source, files.options, progress)
        return self._text("Reading").table

    def _text(self, doing: str) -> WrittenTable:
        return WrittenTable(self._files.source.name, self._files.blocks(doing), self._files.options)


def _makes_formula(value: Fact, texts: Sequence[str]) -> bool:
    """Of a cell that was none."""
    starts = (text.lstrip()[:1] for text in texts)
    return any(each in FORMULA_STARTS and each != value.lexical.lstrip()[:1] for each in starts)
