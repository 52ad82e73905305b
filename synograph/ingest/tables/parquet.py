"""Read the rows of a Parquet file, and write it back with other values."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any, BinaryIO

import pyarrow
from pyarrow.parquet import ParquetFile, ParquetWriter

from synograph.core.errors import InputError
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.typed_cells import typed_row
from synograph.normalize.writers.edits import Edits

BATCH_ROWS = 10_000


def parquet_rows(source: SourceFile) -> Iterator[Row]:
    """The names of the columns are row 1."""
    with opened(source) as file:
        body = chain.from_iterable(map(_records, file.iter_batches(BATCH_ROWS)))
        for number, values in enumerate(chain([file.schema_arrow.names], body), 1):
            if (row := typed_row(number, values)).cells:
                yield row


def rewrite_parquet(source: SourceFile, edits: Edits, file: BinaryIO) -> None:
    """Only columns of text change, since a label need not fit another type."""
    with opened(source) as old:
        schema = old.schema_arrow
        for at, name in reversed(edits.new_names.items()):
            schema = schema.insert(at + 1, schema.field(at).with_name(name))
        with ParquetWriter(file, schema) as writer:
            for batch in old.iter_batches(BATCH_ROWS):
                writer.write_batch(pyarrow.record_batch(_edited(batch, edits), schema=schema))


def _edited(batch: Any, edits: Edits) -> list[Any]:
    rows = (typed_row(sys.maxsize, values) for values in _records(batch))  # below any header
    changes = [(index, new) for index, row in enumerate(rows) for new in edits.of(row)]
    if len(changes) > len(batch):
        batch = batch.take([index for index, _ in changes])
    columns = []
    for at, old in enumerate(batch.columns):
        clean = old
        if _holds_text(old.type) and any(at in new for _, new in changes):
            pairs = zip(changes, old.to_pylist(), strict=True)
            clean = pyarrow.array([new.get(at, text) for (_, new), text in pairs], old.type)
        columns += [old, clean] if at in edits.beside else [clean]
    return columns


def _holds_text(type: Any) -> bool:
    plain = type.value_type if pyarrow.types.is_dictionary(type) else type
    return plain in (pyarrow.string(), pyarrow.large_string(), pyarrow.string_view())


def _records(batch: Any) -> Iterator[tuple[object, ...]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)


@contextmanager
def opened(source: SourceFile) -> Iterator[ParquetFile]:
    try:
        with ParquetFile(source.path) as file:
            yield file
    except (pyarrow.ArrowException, OSError, OverflowError, UnicodeError) as error:
        raise InputError(f"{source.name} is truncated or damaged Parquet: {error}") from error
