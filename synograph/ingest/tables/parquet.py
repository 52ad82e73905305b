"""Read the rows of a Parquet file."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import pyarrow
from pyarrow.parquet import ParquetFile

from synograph.core.errors import InputError
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.typed_cells import typed_row

BATCH_ROWS = 10_000


def parquet_rows(source: SourceFile) -> Iterator[Row]:
    """The names of the columns are row 1."""
    with opened(source) as file:
        body = chain.from_iterable(map(records, file.iter_batches(BATCH_ROWS)))
        for number, values in enumerate(chain([file.schema_arrow.names], body), 1):
            if (row := typed_row(number, values)).cells:
                yield row


def records(batch: Any) -> Iterator[tuple[object, ...]]:
    return zip(*(column.to_pylist() for column in batch.columns), strict=True)


@contextmanager
def opened(source: SourceFile) -> Iterator[ParquetFile]:
    try:
        with ParquetFile(source.path) as file:
            yield file
    except (pyarrow.ArrowException, OSError, OverflowError, UnicodeError) as error:
        raise InputError(f"{source.name} is truncated or damaged Parquet: {error}") from error
