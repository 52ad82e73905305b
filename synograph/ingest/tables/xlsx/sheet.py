"""The rows of one sheet, with its merged cells and its Excel tables."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from string import digits
from typing import NamedTuple, Self

from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import Row, listed
from synograph.ingest.tables.typed_cells import MAX_COLUMNS, typed_row
from synograph.ingest.tables.xlsx.elements import Element, elements, root_of
from synograph.ingest.tables.xlsx.workbook import SheetEntry, Workbook, opened

MAX_ROWS = 1_048_576

_ROWS_START = re.compile(rb"<([\w.-]+:)?sheetData(\s[^>]*)?(?<!/)>")


class Area(NamedTuple):
    rows: range  # by their numbers
    columns: range  # from 0

    @classmethod
    def of(cls, reference: str) -> Self:
        left, top, right, bottom = range_boundaries(reference)
        rows = range(top or 1, (bottom or MAX_ROWS) + 1)
        return cls(rows, range((left or 1) - 1, right or MAX_COLUMNS))

    def __str__(self) -> str:
        return (
            f"{address(self.rows[0], self.columns[0])}:{address(self.rows[-1], self.columns[-1])}"
        )


def address(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row}"


class ExcelTable(NamedTuple):
    part: str
    xml: bytes
    root: Element

    @property
    def area(self) -> Area:
        return Area.of(self.root.get("ref"))

    @property
    def header(self) -> Area:
        rows, columns = self.area
        return Area(rows[: int(self.root.get("headerRowCount", "1"))], columns)

    @property
    def totals(self) -> Area:
        rows, columns = self.area
        return Area(rows[len(rows) - int(self.root.get("totalsRowCount", "0")) :], columns)


class SheetRow(NamedTuple):
    number: int
    element: Element
    cells: dict[int, Element]  # by column, the empty ones too
    origins: dict[int, Element]  # the same, but of a merged cell the one that holds its value
    values: dict[int, object]
    row: Row


class Sheet:
    def __init__(self, workbook: Workbook, entry: SheetEntry) -> None:
        self.workbook, self.entry = workbook, entry
        self.xml = workbook.read(entry.part)

    @cached_property
    def frame(self) -> Element:
        """All but the rows."""
        if not (start := _ROWS_START.search(self.xml)):
            return root_of(self.xml)
        end = self.xml.rindex(b"</%bsheetData" % (start[1] or b""))
        return root_of(self.xml, skipped=range(start.end(), end))

    @cached_property
    def merged(self) -> list[Area]:
        return [Area.of(each.get("ref")) for each in self.frame.find("mergeCell")]

    @cached_property
    def tables(self) -> list[ExcelTable]:
        parts = self.workbook.related(self.entry.part, "table").values()
        return [ExcelTable(part, xml := self.workbook.read(part), root_of(xml)) for part in parts]

    def rows(self) -> Iterator[SheetRow]:
        """A cell that is merged downward gives its value to each row that has any of its own."""
        totals = [table.totals for table in self.tables]
        starting = defaultdict(list)
        for area in self.merged:
            starting[area.rows[0]].append(area)
        spans: dict[int, tuple[range, Element]] = {}  # by column
        for number, element, cells in self._cells():
            for area in starting.get(number, ()):
                if first := cells.get(area.columns[0]):
                    spans[area.columns[0]] = area.rows[1:], first
            merged = {at: first for at, (rows, first) in spans.items() if number in rows}
            if merged and not any(cell.children for at, cell in cells.items() if at not in merged):
                merged = {}
            origins = cells | merged
            values = {at: self.workbook.value(cell) for at, cell in origins.items()}
            values = {at: value for at, value in values.items() if value is not None}
            for at in (at for area in totals if number in area.rows for at in area.columns):
                values.pop(at, None)
            row = typed_row(number, map(values.get, range(max(values, default=-1) + 1)))
            row = row._replace(merged=merged.keys()) if merged else row
            yield SheetRow(number, element, cells, origins, values, row)

    def _cells(self) -> Iterator[tuple[int, Element, dict[int, Element]]]:
        """A row or a cell without an address follows the one before it."""
        number = 0
        for row in elements(self.xml, "row", 2):
            number, column, cells = int(float(row.get("r") or number + 1)), 0, {}
            for cell in row.children:
                if cell.name == "c":
                    letters = cell.get("r").rstrip(digits)
                    column = column_index_from_string(letters) if letters else column + 1
                    cells[column - 1] = cell
            yield number, row, cells


def sheet_rows(source: SourceFile, name: str | None, progress: Progress) -> Iterator[Row]:
    with opened(source) as workbook:
        sheet = choose_sheet(workbook, name)
        if not name and len(workbook.sheets) > 1:
            progress.note(
                f"Reading the sheet {sheet.entry.title!r}. --sheet chooses among "
                f"{listed(each.title for each in workbook.sheets)}."
            )
        yield from (each.row for each in sheet.rows() if each.row.cells)


def choose_sheet(workbook: Workbook, name: str | None) -> Sheet:
    """By its name or number, or else the first that is visible and not empty."""
    entries = workbook.sheets
    if not name:
        visible = (Sheet(workbook, each) for each in entries if each.is_visible)
        filled = (sheet for sheet in visible if any(each.row.cells for each in sheet.rows()))
        return next(filled, None) or Sheet(workbook, entries[0])
    named = {str(number): each for number, each in enumerate(entries, 1)}
    named |= {each.title.strip().casefold(): each for each in entries}
    if (key := name.strip().casefold()) not in named:
        titles = listed(each.title for each in entries)
        raise InputError(f"{workbook.name} has no sheet {name!r}. It has {titles}.")
    return Sheet(workbook, named[key])
