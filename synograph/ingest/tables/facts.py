"""The facts of a table: one in each row or, if it is wide, one in each cell."""

from collections.abc import Iterable, Iterator

from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Parsed, ParseResult, Reject, Shape, in_batches
from synograph.ingest.tables.layout import Layout, find_layout, text_of
from synograph.ingest.tables.rows import Row, listed
from synograph.ingest.tables.table import Table

SHOWN_COLUMNS = 30


def table_facts(table: Table, options: ReadOptions, progress: Progress) -> Iterator[ParseResult]:
    """The first result has no facts, so that the shape of an empty table is known too."""
    parsed: Iterable[Parsed]
    shape = Shape(is_table=True, is_wide=options.wide)
    layout = find_layout(table, options) if table.sample else None
    if not layout:
        parsed = (row for row in table.rows if isinstance(row, Reject))
    elif layout.subject is not None and layout.property is not None:
        columns = layout.subject, layout.property, layout.chosen[0]
        parsed = _triples(layout.body(table.rows), *columns)
    else:
        shape = _wide_shape(table, layout)
        progress.note(_description(table, layout, shape, options))
        parsed = _cells(layout.body(table.rows), layout)
    yield ParseResult([], [], [], shape=shape)
    yield from (found._replace(shape=shape) for found in in_batches(parsed))


def _triples(
    rows: Iterable[Row | Reject], subject: int, property: int, value: int
) -> Iterator[Parsed]:
    for row in rows:
        if isinstance(row, Reject):
            yield row
            continue
        for fact in _facts(row, value, text_of(row, subject), text_of(row, property)):
            yield (fact, row.line.number) if all(fact[:3]) else _incomplete(row)


def _cells(rows: Iterable[Row | Reject], layout: Layout) -> Iterator[Parsed]:
    for number, row in enumerate(rows, 1):
        if isinstance(row, Reject):
            yield row
            continue
        subject = str(number) if layout.subject is None else text_of(row, layout.subject)
        if not subject:
            yield _incomplete(row)
            continue
        for column, (property, _) in layout.values(row).items():
            if column != layout.subject:
                for fact in _facts(row, column, subject, property):
                    yield fact, row.line.number


def _facts(row: Row, column: int, subject: str, property: str) -> list[Fact]:
    """Of one cell, which may hold a list."""
    if items := row.items(column):
        return [_fact(subject, property, item.strip(), item) for item in items]
    text = text_of(row, column)
    return [_fact(subject, property, text, text and row.written[column])]


def _fact(subject: str, property: str, text: str, written: str) -> Fact:
    return Fact(subject, property, text, False, "", "", "" if written == text else written)


def _incomplete(row: Row) -> Reject:
    return Reject(row.line.number, "The row lacks a subject, a property or a value", row.line.text)


def _wide_shape(table: Table, layout: Layout) -> Shape:
    names, at = layout.header.names, layout.subject
    rows = (row for row in layout.body(table.sample) if isinstance(row, Row))
    used = {column for row in rows for column in layout.values(row)}
    named = {column for column, name in enumerate(names) if name}
    return Shape(
        is_table=True,
        is_wide=True,
        columns=tuple(map(layout.name, layout.chosen or sorted((used | named) - {at}))),
        is_partial=bool(layout.chosen),
        id_column="" if at is None else layout.name(at),
        id_header="" if at is None or at >= len(names) else names[at],
    )


def _description(table: Table, layout: Layout, shape: Shape, options: ReadOptions) -> str:
    header = layout.header
    first, last = header.rows[0].line.number, header.rows[-1].line.number
    place = f"line {first}" if first == last else f"lines {first} to {last}"
    if layout.subject is not None:
        entities = f"{layout.name(layout.subject)!r} names the entities"
        entities += "." if options.columns else "; --columns or --row-ids changes that."
    elif options.row_ids:
        entities = "The rows are numbered."
    else:
        entities = "The first column is no id, so the rows are numbered; --columns names one."
    names = listed(shape.columns, SHOWN_COLUMNS)
    return f"Columns of {table.name}, from {place}: {names}. {entities}"
