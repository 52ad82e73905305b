"""The user's categories. A file has one on each line, or a column of them for each property."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeVar

from more_itertools import always_iterable

from synograph.core.errors import InputError
from synograph.core.properties import PropertyName, meant_by
from synograph.ingest.tables.headers import HEADER_SEARCH_ROWS
from synograph.ingest.tables.named import read_rows
from synograph.ingest.tables.rows import Row, listed

HEADINGS = ("category", "categories", "label", "labels")


P = TypeVar("P", bound=PropertyName)
# A file, a list for the one chosen property, or a list for each property by its name.
Categories = str | PathLike[str] | Sequence[str] | Mapping[str, Sequence[str]]


def read_categories(
    given: Categories | None, properties: Collection[P], chosen: Sequence[P]
) -> dict[P, list[str]]:
    """A list that has no name is for the one property that is `chosen`."""
    if given is None:
        return {}
    if isinstance(given, str | PathLike):
        return _read_file(Path(given), properties, chosen)
    if not isinstance(given, Mapping):
        if len(chosen) != 1:
            raise InputError("Say which column the categories are for: {'color': ['Red', ...]}.")
        return {chosen[0]: _distinct("`categories`", given)}
    lists = {}
    for name, texts in given.items():
        if not (property := meant_by(name, properties, loosely=True)):
            raise InputError(f"There are categories for {name!r}, but no such column.")
        lists[property] = _distinct("`categories`", always_iterable(texts))
    return lists


def _read_file(path: Path, properties: Collection[P], chosen: Sequence[P]) -> dict[P, list[str]]:
    rows = read_rows(path, may_be_one_column=True)
    filled = [row for row in rows if row.filled > 1]
    # Further down one column, a property's name is a category: Other, Country.
    for row in (filled or rows)[: HEADER_SEARCH_ROWS if filled else 1]:
        if columns := _named_columns(row, properties):
            below = rows[rows.index(row) + 1 :]
            wanted = [(each, at) for each, at in columns if each in chosen or not chosen]
            if not wanted:
                raise InputError(f"{path} has no list for {listed(each.name for each in chosen)}.")
            return {each: _distinct(path, (r.cell(at) for r in below)) for each, at in wanted}
    if filled:
        raise InputError(
            f"{path} has several columns, as in line {filled[0].line.number}: "
            f"{listed(filled[0].cells, 4)}. Put a property's name above its categories, and "
            "quotes around a category that has a separator."
        )
    if len(chosen) != 1:
        raise InputError(
            f"{path} does not say which property its categories are for. "
            "Put its name on the first line, or give one --property."
        )
    texts = [row.cells[-1] for row in rows]
    has_heading = bool(texts) and texts[0].casefold() in HEADINGS
    return {chosen[0]: _distinct(path, texts[has_heading:])}


def _named_columns(row: Row, properties: Collection[P]) -> list[tuple[P, int]]:
    named = ((meant_by(cell, properties, loosely=True), at) for at, cell in enumerate(row.cells))
    return [(property, at) for property, at in named if property]


def _distinct(path: Path | str, cells: Iterable[str]) -> list[str]:
    if categories := list(dict.fromkeys(filter(None, cells))):
        return categories
    raise InputError(f"{path} has a list without a category.")
