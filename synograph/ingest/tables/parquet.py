"""Read the rows of a Parquet file."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any

import pyarrow
from more_itertools import collapse
from numpy import datetime64
from pyarrow import types
from pyarrow.parquet import ParquetFile

from synograph.core.errors import InputError
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.rows import Row
from synograph.ingest.tables.typed_cells import as_text, typed_row

BATCH_ROWS = 10_000
LIST_TYPES = (
    *(pyarrow.ListType, pyarrow.LargeListType, pyarrow.FixedSizeListType),
    *(pyarrow.ListViewType, pyarrow.LargeListViewType),
)
INFINITIES = (2**31 - 1, 2**63 - 1)  # of a date and of a timestamp, as DuckDB writes them


def parquet_rows(source: SourceFile) -> Iterator[Row]:
    """The names of the columns are row 1."""
    with opened(source) as file:
        schema = file.schema_arrow
        yield typed_row(1, schema.names)
        lists = [at for at, type in enumerate(schema.types) if is_list(type)]
        intervals = {leaf.path for leaf in file.schema if leaf.converted_type == "INTERVAL"}
        # Arrow cannot join the lists of categories of two row groups into one batch.
        groups = (file.iter_batches(BATCH_ROWS, [at]) for at in range(file.num_row_groups))
        batches = (_records(batch, intervals) for batch in chain.from_iterable(groups))
        for number, values in enumerate(chain.from_iterable(batches), 2):
            if (row := typed_row(number, values)).cells:
                yield row._replace(lists={at: _items(values[at]) for at in lists}) if lists else row


def is_list(type: Any) -> bool:
    return isinstance(type, LIST_TYPES) and not types.is_map(type)


def cells_of(column: Any) -> list[object]:
    with suppress(OverflowError, ValueError):
        return list(column.to_pylist())
    return list(map(_cell, column))


@contextmanager
def opened(source: SourceFile) -> Iterator[ParquetFile]:
    try:
        # In nanoseconds, Spark's INT96 timestamps after the year 2262 would wrap around.
        with ParquetFile(source.path, coerce_int96_timestamp_unit="us") as file:
            yield file
    except pyarrow.ArrowNotImplementedError as error:
        raise InputError(
            f"{source.name} has a kind of column that cannot be read: {error}"
        ) from None
    except (pyarrow.ArrowException, OSError, UnicodeError) as error:
        if getattr(error, "errno", None):  # the system's, such as a full disk while writing back
            raise
        raise InputError(f"{source.name} is truncated or damaged Parquet: {error}") from error


def _records(batch: Any, intervals: set[str]) -> Iterator[Sequence[object]]:
    columns = (
        map(_interval, column.to_pylist()) if name in intervals else cells_of(column)
        for name, column in zip(batch.schema.names, batch.columns, strict=True)
    )
    return zip(*columns, strict=True)


def _items(cell: object) -> list[str]:
    return [text for text in map(as_text, collapse([cell], (dict, tuple))) if text.strip()]


def _interval(stored: bytes | None) -> str | None:
    if stored is None:
        return None
    months, days, milliseconds = struct.unpack("<3I", stored)
    return f"P{months}M{days}DT{milliseconds / 1000:.10g}S"


def _cell(scalar: Any) -> object:
    """Also of a date or a time that Python cannot hold."""
    with suppress(OverflowError, ValueError):
        return scalar.as_py()
    if types.is_temporal(scalar.type):
        if abs(scalar.value) in INFINITIES:
            return "infinity" if scalar.value > 0 else "-infinity"
        unit: Any = getattr(scalar.type, "unit", "D")
        is_date = types.is_date(scalar.type) or types.is_timestamp(scalar.type)
        return str(datetime64(scalar.value, unit)) if is_date else f"{scalar.value} {unit}"
    if types.is_struct(scalar.type):
        return {name: _cell(each) for name, each in scalar.items()}
    if isinstance(scalar, pyarrow.ListScalar):
        return cells_of(scalar.values)
    return scalar.as_py()
