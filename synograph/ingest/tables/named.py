"""Small tables whose columns the program knows by name."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from synograph.core.errors import InputError
from synograph.core.files import EncodingError, check_small, not_utf8
from synograph.core.progress import SILENT
from synograph.ingest.blocks import read_blocks
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Reject
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.headers import HEADER_SEARCH_ROWS
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.table import open_table


class NamedRow(NamedTuple):
    line: int
    cells: dict[str, str]  # by column name, stripped; an absent optional column is ""


def read_rows(path: Path, *, may_be_one_column: bool = False) -> list[Row]:
    """All rows of a file that the user named. One that cannot be read is an error."""
    check_small(path)
    source = SourceFile(str(path), path, path.name)
    with closing(read_blocks(source)) as blocks:
        try:
            table = open_table(blocks, source, ReadOptions(wide=may_be_one_column), SILENT)
            return good_rows(table.name, table.rows)
        except EncodingError:
            raise not_utf8(path) from None


def good_rows(name: str, found: Iterable[Row | Reject]) -> list[Row]:
    rows = []
    for row in found:
        if isinstance(row, Reject):
            raise InputError(f"{name}, {row}.")
        rows.append(row)
    return rows


def read_table(path: Path, columns: Sequence[str], optional: Sequence[str] = ()) -> list[NamedRow]:
    """Read columns by their lower-case names or, if there is no header, in the order given."""
    rows, names = read_rows(path), [*columns, *optional]
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        header = [cell.casefold() for cell in row.cells]
        if set(columns) <= set(header):
            return _name_cells(path, rows[index + 1 :], header, names)
    if rows and all(len(columns) <= len(row.cells) <= len(names) for row in rows):
        return _name_cells(path, rows, names, names)
    raise InputError(
        f"{path} needs the columns {', '.join(columns)}: name them in a header, "
        "or give every row just those, separated by tabs or commas."
    )


def _name_cells(path: Path, rows: list[Row], header: list[str], names: list[str]) -> list[NamedRow]:
    table = []
    for (line, _), cells, *_ in rows:
        if len(cells) > len(header):
            raise InputError(f"{path}, line {line}: more cells than the header has columns.")
        found = dict(zip(header, cells, strict=False))
        table.append(NamedRow(line, {name: found.get(name, "") for name in names}))
    return table
