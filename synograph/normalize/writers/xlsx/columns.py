"""Where the clean columns go, and what must grow with them: widths, a filter, an Excel table."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from xml.sax.saxutils import escape

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.ingest.tables.typed_cells import MAX_COLUMNS
from synograph.ingest.tables.xlsx.elements import Element
from synograph.ingest.tables.xlsx.sheet import Area, ExcelTable, Sheet
from synograph.ingest.tables.xlsx.workbook import MAIN_PART
from synograph.normalize.writers.edits import Edits
from synograph.normalize.writers.xlsx.patches import (
    Patch,
    after,
    escaped,
    replaced,
    retagged,
    tag,
)

FILTER_NAME = "_xlnm._FilterDatabase"  # Excel's own name for the range of a filter

# What a sheet may have, besides its rows, for its columns to move. Anything else may point at them.
MOVABLE = set(
    "sheetPr dimension sheetViews sheetFormatPr cols sheetData sheetCalcPr sheetProtection "
    "autoFilter sortState phoneticPr printOptions pageMargins pageSetup headerFooter rowBreaks "
    "tableParts".split()
)
# Formulas of cells, rules, charts and controls, the sources of pivot tables, and links to cells.
_REFERENCE = re.compile(
    rb"<(?:\w+:)?(?:f|\w*[fF]ormula\d?|Fmla\w+|worksheetSource|dataRef)[\s>/]"
    rb"| (?:location|fmla\w+|textlink)="
)


class NewColumns:
    """Each comes after its own if nothing could point at the columns, and else all at the right."""

    def __init__(self, sheet: Sheet, edits: Edits, progress: Progress) -> None:
        self._sheet, self._edits, self._sources = sheet, edits, sorted(edits.beside)
        filters = [each for each in sheet.frame.children if each.name == "autoFilter"]
        self._filter = next(filter(self._spans_sources, filters), None)
        self._table = next(filter(self._can_grow, sheet.tables), None)
        growing = [each for each in (self._filter, self._table and self._table.root) if each]
        self._moves = len(growing) == len(filters) + len(sheet.tables) and _is_movable(sheet)
        header = edits.layout.header.rows
        self.top = header[0].line.number if header and not self._moves else 1
        ends = [Area.of(each.get("ref")).columns.stop for each in growing]
        self.clean = self._places(ends)  # by the column that each is the clean one of
        if not self._moves:
            progress.note(
                "The clean columns are at the right, since moving the others could break the "
                "formulas, rules or pictures that refer to them."
            )
            self._filter = self._filter if self._adjoins(self._filter) else None
            self._table = self._table if self._adjoins(self._table and self._table.root) else None
            if (filters or sheet.tables) and not (self._filter or self._table):
                progress.note("They are outside the sheet's table or filter, which cannot grow.")

    def moved(self, column: int) -> int:
        return column + self._moves * bisect_left(self._sources, column)

    def sheet_patches(self) -> Iterator[Patch]:
        xml, frame = self._sheet.xml, self._sheet.frame
        for each in frame.children:
            if each.name == "dimension" and ":" in each.get("ref"):
                rows, columns = Area.of(each.get("ref"))
                end = max(self.moved(columns[-1]), *self.clean.values()) + 1
                yield retagged(
                    xml, each, ref=str(Area(rows, range(columns[0], min(end, MAX_COLUMNS))))
                )
            elif each.name == "cols":
                yield replaced(xml, each, self._widths(each))
            elif each is self._filter or (each.name == "sortState" and self._moves):
                yield from self._ranges(xml, each)

    def other_patches(self) -> dict[str, list[Patch]]:
        """By part."""
        patches = {MAIN_PART: list(self._filter_name())}
        if table := self._table:
            patches[table.part] = [
                *self._ranges(table.xml, table.root),
                *self._table_columns(table),
            ]
        return patches

    def _spans_sources(self, element: Element) -> bool:
        columns = Area.of(element.get("ref") or "A1").columns
        return "ref" in element.attributes and all(at in columns for at in self._sources)

    def _adjoins(self, element: Element | None) -> bool:
        end = element and Area.of(element.get("ref")).columns.stop
        return end == min(self.clean.values())

    def _can_grow(self, table: ExcelTable) -> bool:
        """Its header must get the new names. A query's table has the columns of its query."""
        header = (
            row for row in self._edits.layout.header.rows if row.line.number in table.header.rows
        )
        is_named = any(all((self._edits.headings(row) or {0: ""}).values()) for row in header)
        is_plain = table.root.get("tableType", "worksheet") == "worksheet"
        return is_named and is_plain and self._spans_sources(table.root)

    def _places(self, ends: list[int]) -> dict[int, int]:
        sheet, count = self._sheet, len(self._sources)
        areas = [*sheet.merged, *(table.area for table in sheet.tables)]
        used = {at for area in areas if area.rows[-1] >= self.top for at in area.columns}
        for row in sheet.rows():
            if row.number >= self.top:
                used.update(at for at, cell in row.cells.items() if cell.children)
        if max(used) + count >= MAX_COLUMNS:
            raise InputError(f"{sheet.workbook.name} has no room for {count:,} more columns.")
        if self._moves:
            return {at: self.moved(at) + 1 for at in self._sources}
        free = (end for end in ends if used.isdisjoint(range(end, end + count)))
        start = next((end for end in free if end + count <= MAX_COLUMNS), max(used) + 1)
        return {at: place for place, at in enumerate(self._sources, start)}

    def _grown(self, reference: str) -> Area:
        rows, columns = Area.of(reference)
        end = self.moved(columns[-1]) + 1
        while end in self.clean.values():
            end += 1
        return Area(rows, range(self.moved(columns[0]), min(end, MAX_COLUMNS)))

    def _ranges(self, xml: bytes, top: Element) -> Iterator[Patch]:
        """Of a table, a filter or a sort order, and of those within it."""
        for each in (top, *top.find("autoFilter", "sortState", "sortCondition")):
            if each.name == "sortCondition":
                rows, columns = Area.of(each.get("ref"))
                key = Area(rows, range(self.moved(columns[0]), self.moved(columns[-1]) + 1))
                yield retagged(xml, each, ref=str(key))
            elif "ref" in each.attributes:
                yield retagged(xml, each, ref=str(self._grown(each.get("ref"))))
            for rule in (child for child in each.children if child.name == "filterColumn"):
                first = Area.of(each.get("ref")).columns[0]
                offset = self.moved(first + int(rule.get("colId"))) - self.moved(first)
                yield retagged(xml, rule, colId=str(offset))

    def _filter_name(self) -> Iterator[Patch]:
        workbook, position = self._sheet.workbook, str(self._sheet.entry.position)
        for name in workbook.root.find("definedName"):
            title, _, reference = name.text.rpartition("!")
            is_own = (name.get("name"), name.get("localSheetId")) == (FILTER_NAME, position)
            if is_own and (self._filter or self._table) and reference.startswith("$"):
                fixed = re.sub(r"[A-Z]+|\d+", r"$\g<0>", str(self._grown(reference)))
                new = tag(name.prefix + name.name, name.attributes, escape(f"{title}!{fixed}"))
                yield replaced(workbook.xml, name, new)

    def _table_columns(self, table: ExcelTable) -> Iterator[Patch]:
        (listing,) = table.root.find("tableColumns")
        old = dict(zip(table.area.columns, listing.children, strict=True))
        yield retagged(table.xml, listing, count=str(len(old) + len(self._sources)))
        for id, at in enumerate(
            self._sources, max(int(each.get("id")) for each in old.values()) + 1
        ):
            looks = {
                k: v for k, v in old[at].attributes.items() if k.endswith(("DxfId", "CellStyle"))
            }
            name = escaped(self._edits.new_names[at]).replace("\n", "_x000a_")
            new = tag(f"{listing.prefix}tableColumn", {"id": str(id), "name": name, **looks})
            yield after(table.xml, old[at] if self._moves else listing.children[-1], new)

    def _widths(self, listing: Element) -> str:
        """With each column's style, and whether it is hidden."""
        old = {
            at: each.attributes | {"min": "", "max": ""}
            for each in listing.children
            for at in range(int(each.get("min")) - 1, min(int(each.get("max")), MAX_COLUMNS))
        }
        origins = {self.moved(at): at for at in old} | {new: at for at, new in self.clean.items()}
        runs = []
        for looks, run in groupby(range(MAX_COLUMNS), lambda at: old.get(origins.get(at, -1))):
            first, *_, last = [*run] * 2
            if looks:
                span = {"min": str(first + 1), "max": str(last + 1)}
                runs.append(tag(f"{listing.prefix}col", looks | span))
        return tag(f"{listing.prefix}cols", listing.attributes, "".join(runs)) if runs else ""


def _is_movable(sheet: Sheet) -> bool:
    workbook = sheet.workbook
    parts = [name for name in workbook.archive.namelist() if name.startswith("xl/")]
    return (
        all(each.name in MOVABLE for each in sheet.frame.children)
        and all(each.get("name") == FILTER_NAME for each in workbook.root.find("definedName"))
        and not workbook.related(MAIN_PART, "vbaProject")
        and not any(
            _REFERENCE.search(workbook.read(name))
            for name in parts
            if name.endswith((".xml", ".vml")) and "sharedStrings" not in name
        )
    )
