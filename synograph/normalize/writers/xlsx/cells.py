"""The patches that give a sheet's rows their new cells."""

import re
from collections.abc import Iterator
from xml.sax.saxutils import escape

from synograph.ingest.tables.typed_cells import MAX_COLUMNS, as_text
from synograph.ingest.tables.xlsx.elements import Element
from synograph.ingest.tables.xlsx.sheet import Area, Sheet, SheetRow, address
from synograph.normalize.writers.edits import Edits
from synograph.normalize.writers.xlsx.columns import NewColumns
from synograph.normalize.writers.xlsx.patches import Patch, escaped, replaced, retagged, source, tag

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]*[1-9])?")  # that reads back as it is written


def replace_cells(sheet: Sheet, edits: Edits) -> Iterator[Patch]:
    fixed = [table.header for table in sheet.tables]  # which the table's own part repeats
    # Among triples, the rows of a merged value may differ in their property.
    shared = [] if edits.layout.property is None else sheet.merged
    shared_starts = {(area.rows[0], area.columns[0]) for area in shared if area.rows[1:]}
    last_replaced: dict[int, Element] = {}  # by column
    for each in sheet.rows():
        fixed = [area for area in fixed if each.number < area.rows.stop] + _formulas(each)
        for at, value in (edits.due(each.row) if edits.is_data(each.row) else {}).items():
            old = each.origins[at]
            is_fixed = any(at in area.columns and each.number in area.rows for area in fixed)
            if not (is_fixed or at in each.row.merged or (each.number, at) in shared_starts):
                new = _new_cell(old, old.get("r") or None, each.values[at], edits.text(value))
                if new:
                    last_replaced[at] = old
                    yield replaced(sheet.xml, old, new)
            if last_replaced.get(at) is old:
                edits.made[value] += 1


def add_cells(sheet: Sheet, edits: Edits, columns: NewColumns) -> Iterator[Patch]:
    for each in sheet.rows():
        if each.number < columns.top or not each.cells:
            continue
        new = dict(_clean_cells(sheet, edits, columns, each))
        for at, cell in each.cells.items():
            if (place := columns.moved(at)) not in new and place < MAX_COLUMNS:
                same = {} if place == at and cell.get("r") else {"r": address(each.number, place)}
                new[place] = source(sheet.xml, cell, **same)
        first, *_, last = [*each.cells.values()] * 2
        yield retagged(sheet.xml, each.element, spans=None)
        text = "".join(new[place] for place in sorted(new))
        yield replaced(sheet.xml, last, text)._replace(start=first.start)


def _clean_cells(
    sheet: Sheet, edits: Edits, columns: NewColumns, each: SheetRow
) -> Iterator[tuple[int, str]]:
    """The row's new cells, by their column."""
    is_data = edits.is_data(each.row)
    due, headings = edits.due(each.row) if is_data else {}, edits.headings(each.row) or {}
    for at, place in columns.clean.items():
        old, new_address = each.origins.get(at), address(each.number, place)
        prefix, style = each.element.prefix, old.get("s") or None if old else None
        if headings.get(at):
            yield place, _text_cell(prefix, new_address, style, headings[at])
        elif (
            old
            and at in due
            and (new := _new_cell(old, new_address, each.values[at], edits.text(due[at])))
        ):
            edits.made[due[at]] += 1
            yield place, new
        elif old and is_data and at in each.values:
            content = "".join(source(sheet.xml, part) for part in old.children if part.name != "f")
            yield place, tag(f"{prefix}c", old.attributes | {"r": new_address, "cm": None}, content)
        elif style:
            yield place, tag(f"{prefix}c", {"r": new_address, "s": style})


def _formulas(row: SheetRow) -> list[Area]:
    """An array formula also fills cells that show no formula."""
    formulas = ((at, formula) for at, cell in row.cells.items() if (formula := cell.child("f")))
    return [
        Area.of(formula.get("ref"))
        if formula.get("t") in ("array", "dataTable") and formula.get("ref")
        else Area(range(row.number, row.number + 1), range(at, at + 1))
        for at, formula in formulas
    ]


def _new_cell(old: Element, at: str | None, value: object, label: str) -> str | None:
    """Text stays text. A number or a date does not become a text that merely spells it."""
    prefix, style = old.prefix, old.get("s") or None
    if type(value) in (int, float) and _NUMBER.fullmatch(label):
        return tag(f"{prefix}c", {"r": at, "s": style}, tag(f"{prefix}v", {}, label))
    spells_it = any(map(str.isdigit, label)) or label.casefold() == as_text(value).casefold()
    return (
        None if spells_it and not isinstance(value, str) else _text_cell(prefix, at, style, label)
    )


def _text_cell(prefix: str, at: str | None, style: str | None, text: str) -> str:
    """The text is in the cell itself, so that the workbook's shared texts stay as they are."""
    run = tag(f"{prefix}t", {"xml:space": "preserve"}, escape(escaped(text)))
    return tag(f"{prefix}c", {"r": at, "s": style, "t": "inlineStr"}, tag(f"{prefix}is", {}, run))
