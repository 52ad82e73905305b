"""Write a Parquet file back with other values."""

import sys
from typing import IO, Any

import pyarrow
from pyarrow.parquet import ParquetWriter

from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.parquet import BATCH_ROWS, opened, records
from synograph.ingest.tables.typed_cells import typed_row
from synograph.normalize.writers.edits import Edits


def rewrite_parquet(source: SourceFile, edits: Edits, file: IO[bytes]) -> None:
    """Only columns of text change, since a label need not fit another type."""
    with opened(source) as old:
        schema = old.schema_arrow
        for at, name in reversed(edits.new_names.items()):
            schema = schema.insert(at + 1, schema.field(at).with_name(name))
        with ParquetWriter(file, schema) as writer:
            for batch in old.iter_batches(BATCH_ROWS):
                writer.write_batch(pyarrow.record_batch(_edited(batch, edits), schema=schema))


def _edited(batch: Any, edits: Edits) -> list[Any]:
    rows = (typed_row(sys.maxsize, values) for values in records(batch))  # below any header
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
