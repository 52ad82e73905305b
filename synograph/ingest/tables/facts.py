"""The facts of a table: one in each row or, if it is wide, one in each cell."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePath

from synograph.core.digests import digest
from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Parsed, ParseResult, Reject, in_batches
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.layout import Layout, find_layout, text_of
from synograph.ingest.tables.rows import Row, listed
from synograph.ingest.tables.table import Table

IDENTIFYING_ROWS = 10
SHOWN_COLUMNS = 30


def table_facts(
    table: Table, source: SourceFile, options: ReadOptions, progress: Progress
) -> Iterator[ParseResult]:
    if not table.sample:
        return in_batches(row for row in table.rows if isinstance(row, Reject))
    layout = find_layout(table, options)
    if layout.subject is not None and layout.property is not None:
        columns = layout.subject, layout.property, layout.chosen[0]
        return in_batches(_triples(layout.body(table.rows), *columns))
    progress.note(_description(table, layout, options))
    return in_batches(_cells(layout.body(table.rows), layout, _row_prefix(table, layout, source)))


def _triples(
    rows: Iterable[Row | Reject], subject: int, property: int, value: int
) -> Iterator[Parsed]:
    for row in rows:
        if isinstance(row, Reject):
            yield row
            continue
        for item in row.items(value) or [text_of(row, value)]:
            fact = Fact(text_of(row, subject), text_of(row, property), item.strip())
            yield (fact, row.line.number) if all(fact[:3]) else _incomplete(row)


def _cells(rows: Iterable[Row | Reject], layout: Layout, prefix: str) -> Iterator[Parsed]:
    for number, row in enumerate(rows, 1):
        if isinstance(row, Reject):
            yield row
            continue
        subject = f"{prefix}{number}" if layout.subject is None else text_of(row, layout.subject)
        if not subject:
            yield _incomplete(row)
            continue
        for column, (property, value) in layout.values(row).items():
            if column != layout.subject:
                for item in row.items(column) or [value]:
                    yield Fact(subject, property, item.strip()), row.line.number


def _incomplete(row: Row) -> Reject:
    return Reject(row.line.number, "The row lacks a subject, a property or a value", row.line.text)


def _row_prefix(table: Table, layout: Layout, source: SourceFile) -> str:
    """Stays when rows are appended or the table is saved another way. Other tables differ."""
    start = [row.cells for row in islice(_sampled_body(table, layout), IDENTIFYING_ROWS)]
    stem = PurePath(source.file_name).name.partition(".")[0][:100] or "row"
    return f"{stem}-{digest(start, 4)}#"


def _sampled_body(table: Table, layout: Layout) -> Iterator[Row]:
    return (row for row in layout.body(table.sample) if isinstance(row, Row))


def _description(table: Table, layout: Layout, options: ReadOptions) -> str:
    header = layout.header
    used = {at for row in _sampled_body(table, layout) for at in layout.values(row)}
    named = {at for at, name in enumerate(header.names) if name}
    columns = layout.chosen or sorted((used | named) - {layout.subject})
    first, last = header.rows[0].line.number, header.rows[-1].line.number
    place = f"line {first}" if first == last else f"lines {first} to {last}"
    if layout.subject is not None:
        entities = f"{layout.name(layout.subject)!r} names the entities"
        entities += "." if options.columns else "; --columns or --row-ids changes that."
    elif options.row_ids:
        entities = "The rows are numbered."
    else:
        entities = "The first column is no id, so the rows are numbered; --columns names one."
    names = listed(map(layout.name, columns), SHOWN_COLUMNS)
    return f"Columns of {table.name}, from {place}: {names}. {entities}"
