"""Which cells of a table are subjects, properties and values."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from synograph.core.errors import InputError
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Reject
from synograph.ingest.tables.header_score import ID_NAME, HeaderScore
from synograph.ingest.tables.headers import (
    HEADER_SEARCH_ROWS,
    Header,
    find_header,
    first_full_row,
    usual_length,
)
from synograph.ingest.tables.rows import Row, listed
from synograph.ingest.tables.table import Table

ROLES = tuple(
    re.compile(rf"\W*({words})[\W_]*(name|id|iri|uri|label|名称?)?\W*", re.IGNORECASE)
    for words in (
        "s|subj|subject|entity|head|source|item|resource|id|name|实体|主语|主体",
        "p|pred|predicate|prop|property|rel|relation|attr|attribute|key|field|属性|关系|谓语|谓词",
        r"o|obj|object|tail|target|attribute|(attribute|property)?[\W_]*value|(属性)?值|宾语|客体",
    )
)
LINK_MARKUP = re.compile(r"<a>([^<]*)</a>")  # how CN-DBpedia marks the name of another entity

# The least share of rows with a value of their own, for a column to name the entities.
MIN_DISTINCT = 0.9
MIN_DISTINCT_IDS = 0.1  # if it is called an id: an entity may well have several rows


class NotTriplesError(InputError):
    """A table may still be read as a wide one."""


@dataclass(frozen=True)
class Layout:
    header: Header
    subject: int | None  # None if the rows are numbered
    property: int | None = None  # None if each column is one
    chosen: Sequence[int] = ()  # the columns of values; by default all the others

    def body(self, rows: Iterable[Row | Reject]) -> Iterator[Row | Reject]:
        return filter(None, map(self.as_data, rows))

    def as_data(self, row: Row | Reject) -> Row | Reject | None:
        """None for the header and what stands above it."""
        if isinstance(row, Reject):
            return row if (row.line or 0) > self._header_end else None
        if row.line.number <= self._header_end or row.cells in self.header_cells:
            return None
        return row if len(row.cells) <= len(self.header.names) else self._if_it_fits(row)

    @cached_property
    def header_cells(self) -> list[list[str]]:
        """Of each row of the header, which comes again where files were joined."""
        return [row.cells for row in self.header.rows]

    @cached_property
    def _header_end(self) -> int:
        return max((row.line.number for row in self.header.rows), default=0)

    def values(self, row: Row) -> dict[int, tuple[str, str]]:
        """The property and the value, by column. Unless some are chosen, the subject's too."""
        if self.property is not None:
            property, value = text_of(row, self.property), text_of(row, self.chosen[0])
            return {self.chosen[0]: (property, value)} if property and value else {}
        columns = self.chosen or range(len(row.cells))
        return {at: (self.name(at), value) for at in columns if (value := text_of(row, at))}

    def name(self, column: int) -> str:
        names = self.header.names
        return (names[column] if column < len(names) else "") or f"column {column + 1}"

    def _if_it_fits(self, row: Row) -> Row | Reject:
        """A column without a name takes cells only from rows that are as wide as the header."""
        if self.property is None and row.width <= self.header.width:
            return row
        reason = f"The row has more than {len(self.header.names)} cells"
        return Reject(row.line.number, reason, row.line.text)


def text_of(row: Row, column: int) -> str:
    cell = row.cells[column] if column < len(row.cells) else ""
    return LINK_MARKUP.sub(r"\1", cell) if "<a>" in cell else cell


def find_layout(table: Table, options: ReadOptions) -> Layout:
    if options.wide:
        return _wide(table, options)
    if usual_length(table.sample) == 1:
        raise NotTriplesError(
            f"{table.name} is neither RDF nor a table with tabs, commas, semicolons or bars. "
            "Check --format, --encoding and --separator or, if it has one column, give --wide."
        )
    return _named(table, options.columns) if options.columns else _triples(table)


def _triples(table: Table) -> Layout:
    rows = table.sample
    first = rows[0 if table.has_schema else first_full_row(rows)]
    if columns := _roles(first.cells):
        return _of_triples(Header.of(first), columns)
    threes = [row for row in rows if len(row.cells) == 3]
    if table.has_schema or usual_length(rows) != 3 or _looks_wide(threes):
        raise NotTriplesError(
            f"{table.name} is not a table of subject, property and value: its columns begin with "
            f"{listed(first.cells)}. Name three with --columns SUBJECT,PROPERTY,VALUE or, if each "
            "row is an entity and each column a property, give --wide."
        )
    return _of_triples(_no_header(3), (0, 1, 2))


def _of_triples(header: Header, columns: Sequence[int]) -> Layout:
    return Layout(header, columns[0], columns[1], columns[2:])


def _no_header(width: int) -> Header:
    return Header([], [""] * width, width)


def _roles(cells: Sequence[str]) -> tuple[int, ...] | None:
    """Where subject, property and value are, if these cells are a header of just those."""
    used = [index for index, cell in enumerate(cells) if cell]
    for order in permutations(used) if len(used) == 3 else ():
        if all(role.fullmatch(cells[index]) for role, index in zip(ROLES, order, strict=True)):
            return order
    return None


def _looks_wide(rows: Sequence[Row]) -> bool:
    """Whether the first row is some other header, and so its middle cell no property."""
    subjects, middles, _ = zip(*(row.cells for row in rows), strict=True)
    if middles[0] in middles[1:] or subjects[0] in subjects[1:]:
        return False
    one_row_each = len(set(subjects)) == len(rows) >= 5
    is_named = len(subjects[0]) > 1 and bool(ROLES[0].fullmatch(subjects[0]))
    score = HeaderScore.of(rows[0], rows[1:])
    return one_row_each or is_named or (score.as_names > 1 and not score.as_data)


def _named(table: Table, columns: Sequence[str]) -> Layout:
    rows = table.sample
    for row in rows[:HEADER_SEARCH_ROWS]:
        if found := _positions(row.cells, columns):
            numbered = all(column.isdecimal() for column in columns)
            if numbered and not table.has_schema and not _roles([row.cells[at] for at in found]):
                return _of_triples(_no_header(max(len(each.cells) for each in rows)), found)
            return _of_triples(Header.of(row), found)
    raise _lacks(table, columns, rows[first_full_row(rows)].cells)


def _wide(table: Table, options: ReadOptions) -> Layout:
    header = _wide_header(table, options.columns)
    body = [row for row in table.sample if row.line.number > header.rows[-1].line.number]
    names = [
        *header.names,
        *[""] * (max(len(row.cells) for row in table.sample) - len(header.names)),
    ]
    chosen = _positions(names, options.columns)
    if chosen is None:
        raise _lacks(table, options.columns, header.names)
    if options.row_ids:
        return Layout(header, None, chosen=chosen)
    if chosen:
        return Layout(header, chosen[0], chosen=chosen[1:])
    used = (next(at for at, cell in enumerate(row.cells) if cell) for row in body)
    first = min([*used, next(at for at, name in enumerate(header.names) if name)])
    is_alone = all(len(cells) <= first + 1 for cells in [names, *(row.cells for row in body)])
    is_id = not is_alone and _is_id(names[first], [row.cell(first) for row in body])
    return Layout(header, first if is_id else None)


def _wide_header(table: Table, columns: Sequence[str]) -> Header:
    """Where the header is unclear or lacks the columns that the user names, their row is it."""
    if table.has_schema:
        return Header.of(table.sample[0])
    by_name = not all(column.isdecimal() for column in columns)
    rows = table.sample[:HEADER_SEARCH_ROWS] if by_name else []
    named = next((Header.of(row) for row in rows if _positions(row.cells, columns)), None)
    try:
        header = find_header(table.name, table.sample)
    except InputError:
        if named and named.width >= usual_length(table.sample):
            return named
        raise
    return named if named and not _positions(header.names, columns) else header


def _is_id(name: str, cells: Sequence[str]) -> bool:
    distinct = len(set(cells) - {""})
    if ID_NAME.fullmatch(name):
        is_filled = sum(map(bool, cells)) >= len(cells) / 2
        return is_filled and distinct >= MIN_DISTINCT_IDS * len(cells)
    return distinct >= MIN_DISTINCT * len(cells)


def _positions(names: Sequence[str], columns: Sequence[str]) -> tuple[int, ...] | None:
    """Columns are given by name or, from 1, by number."""
    places = {str(index + 1): index for index in range(len(names))}
    places |= {name.casefold(): at for at, name in enumerate(names) if not name.isdecimal()}
    keys = [column.strip().casefold() for column in columns]
    return tuple(places[key] for key in keys) if set(keys) <= places.keys() else None


def _lacks(table: Table, columns: Sequence[str], names: Sequence[str]) -> InputError:
    return InputError(
        f"{table.name} lacks one of the columns {', '.join(columns)}: it has {listed(names)}."
    )
