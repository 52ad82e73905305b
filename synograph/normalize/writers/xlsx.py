"""Change the cells of one sheet, and keep the workbook's other sheets, styles and formulas."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from synograph.core.progress import Progress
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.typed_cells import typed_row
from synograph.ingest.tables.workbooks import choose_sheet, opened, values_of
from synograph.normalize.writers.edits import Edits
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.writer import PART_SEPARATOR

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_MAY_BE_LOST = re.compile(r"xl/(media|charts|slicers|embeddings|threadedComments)/")

Cells = dict[tuple[int, int], object]  # by the row's number, and the column from 0


def rewrite_workbook(files: Files, edits: Edits) -> list[str]:
    source, name, progress = files.source, files.options.sheet, files.progress
    with opened(source, read_only=True, data_only=True) as workbook:
        chosen = choose_sheet(source, workbook, name)
        title, cells = chosen.title, _new_cells(chosen, edits)
    with ZipFile(source.path) as archive:
        parts = archive.namelist()
    if any(map(_MAY_BE_LOST.match, parts)):
        progress.note(
            "The result may lack the workbook's pictures, charts and threads of comments."
        )
    with opened(source, rich_text=True, keep_vba="xl/vbaProject.bin" in parts) as workbook:
        sheet: Any = workbook[title]
        places = _add_columns(workbook, sheet, sorted(edits.beside), progress)
        for (number, column), value in cells.items():
            old, new = places.get(column, (column, column))
            cell = sheet.cell(number, new + 1)
            if old != new:
                cell._style = copy(sheet.cell(number, old + 1)._style)
            if cell.data_type != "f" and not isinstance(cell, MergedCell):
                _set(cell, value)
        workbook.save(files.binary_target())
    return []


def _new_cells(sheet: Any, edits: Edits) -> Cells:
    cells: Cells = {}
    for number, values in values_of(sheet):
        row = typed_row(number, values)
        new: dict[int, object] = {}
        if (headings := edits.headings(row)) is not None:
            new |= headings
        elif row.cells and isinstance(edits.layout.as_data(row), Row):
            new = {at: _copied(values[at]) for at in edits.beside if at < len(values)}
            changes = edits.of(row)
            for at in changes[0]:
                text = PART_SEPARATOR.join(each[at] for each in changes)
                new[at] = int(text) if _WHOLE_NUMBER.fullmatch(text) else text
        cells |= {(number, at): value for at, value in new.items()}
    return cells


def _copied(value: object) -> object:
    return value.strip() if isinstance(value, str) else value


def _set(cell: Any, value: object) -> None:
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) or None
        cell.data_type = "s" if value else "n"  # never a formula
    else:
        cell.value = value


def _add_columns(
    workbook: Workbook, sheet: Any, columns: Sequence[int], progress: Progress
) -> dict[int, tuple[int, int]]:
    """For each column, where it now is, and where its clean one is."""
    if not columns:
        return {}
    if _has_references(workbook, sheet):
        progress.note(
            "The clean columns are at the right of the sheet, since moving the others would break "
            "the formulas, rules or merged cells that refer to them."
        )
        return {at: (at, end) for end, at in enumerate(columns, sheet.max_column)}
    order = sorted([*range(sheet.max_column), *columns])
    sizes = {
        at - 1: (size.width, size.hidden)
        for size in sheet.column_dimensions.values()
        for at in range(size.min or 1, (size.max or 0) + 1)
    }
    for at in reversed(columns):
        sheet.insert_cols(at + 2)
    sheet.column_dimensions.clear()
    for place, at in enumerate(order, 1):
        if at in sizes:
            size = sheet.column_dimensions[get_column_letter(place)]
            size.width, size.hidden = sizes[at]
    if sheet.auto_filter.ref:
        filtered = CellRange(sheet.auto_filter.ref)
        filtered.expand(right=len(columns))
        sheet.auto_filter.ref = filtered.coord
    return {at: (at + before, at + before + 1) for before, at in enumerate(columns)}


def _has_references(workbook: Any, sheet: Any) -> bool:
    """openpyxl moves cells without changing what points at them."""
    cells = (cell for each in workbook.worksheets for row in each.iter_rows() for cell in row)
    return bool(
        sheet.merged_cells.ranges
        or sheet.tables
        or sheet.conditional_formatting
        or sheet.data_validations.count
        or sheet.auto_filter.filterColumn
        or workbook.defined_names
        or any(each._charts or each._pivots or each.defined_names for each in workbook.worksheets)
        or any(cell.data_type == "f" or cell.hyperlink for cell in cells)
    )
