"""Put the patched parts and the copied ones into a new archive."""

import heapq
import shutil
from collections.abc import Iterable, Mapping
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from more_itertools import peekable

from synograph.ingest.tables.xlsx.sheet import choose_sheet
from synograph.ingest.tables.xlsx.workbook import MAIN_PART, Workbook, opened
from synograph.normalize.writers.edits import Edits
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.xlsx.cells import add_cells, replace_cells
from synograph.normalize.writers.xlsx.columns import NewColumns
from synograph.normalize.writers.xlsx.patches import Patch, after, patched, retagged, tag

BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


def rewrite_workbook(files: Files, edits: Edits) -> list[str]:
    """Returns what could not be kept."""
    with opened(files.source) as workbook:
        sheet = choose_sheet(workbook, files.options.sheet)
        others: dict[str, list[Patch]] = {MAIN_PART: []}
        if edits.beside:
            columns = NewColumns(sheet, edits, files.progress)
            others = columns.other_patches()
            rows = add_cells(sheet, edits, columns)
            cells = peekable(heapq.merge(sorted(columns.sheet_patches()), rows))
        else:
            cells = peekable(replace_cells(sheet, edits))
        if not cells:
            files.copy()
            return []
        others[MAIN_PART].append(_recalculation(workbook))
        parts = {
            part: patched(workbook.read(part), sorted(patches, key=lambda each: each[:2]))
            for part, patches in others.items()
        }
        parts[sheet.entry.part] = patched(sheet.xml, cells)
        files.binary_target().write(_archive(workbook.archive, parts))
        is_signed = any(name.startswith("_xmlsignatures/") for name in workbook.archive.namelist())
    return ["its digital signature"] if is_signed else []


def _recalculation(workbook: Workbook) -> Patch:
    """The formulas keep their saved values, until a spreadsheet opens the file."""
    xml, root = workbook.xml, workbook.root
    if settings := root.child("calcPr"):
        return retagged(xml, settings, fullCalcOnLoad="1")
    *_, before = (each for each in root.children if each.name in BEFORE_CALCULATION)
    return after(xml, before, tag(f"{root.prefix}calcPr", {"fullCalcOnLoad": "1"}))


def _archive(old: ZipFile, parts: Mapping[str, Iterable[bytes | memoryview]]) -> bytes:
    packed = BytesIO()  # a zip file is written with seeks, which a pipe does not allow
    with ZipFile(packed, "w") as new:
        new.comment = old.comment
        for entry in old.infolist():
            own = ZipInfo(entry.filename, entry.date_time)  # without the old sizes in its extras
            own.compress_type = entry.compress_type
            with old.open(entry) as given, new.open(own, "w") as part:
                if entry.filename in parts:
                    part.writelines(parts[entry.filename])
                else:
                    shutil.copyfileobj(given, part)
    return packed.getvalue()
