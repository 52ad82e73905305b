"""Write each row group with its changed chunks, its copied ones, and those added beside them."""

from collections.abc import Collection, Iterator
from itertools import repeat, takewhile
from typing import Any

import pyarrow
from pyarrow.parquet import ParquetFile, read_metadata, write_table

from synograph.core.errors import InputError
from synograph.ingest.tables.parquet import cells_of, opened
from synograph.ingest.tables.typed_cells import as_text
from synograph.normalize.writers.edits import Edits, value_of
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.parquet.cells import TextColumn, holds_text
from synograph.normalize.writers.parquet.chunks import (
    Chunk,
    ChunkWriter,
    ColumnChunk,
    ColumnMetaData,
    FileMetaData,
    RowGroup,
    footer_of,
)
from synograph.normalize.writers.parquet.schema import add_columns, columns_of
from synograph.normalize.writers.parquet.thrift import Struct

CODECS = {0: "none", 1: "snappy", 2: "gzip", 4: "brotli", 5: "lz4", 6: "zstd", 7: "lz4"}
COLUMN_IDX = 1  # of a SortingColumn


def rewrite_parquet(files: Files, edits: Edits) -> None:
    """Only columns of text change, since a label need not fit another type."""
    with opened(files.source) as old, pyarrow.memory_map(str(files.source.path)) as mapped:
        changing = [at for at in edits.columns if holds_text(old.schema_arrow.types[at])]
        if changing or edits.beside:
            _Rewrite(files, edits, changing, old, mapped.read_buffer()).run()
        else:
            files.copy()


class _Rewrite:
    def __init__(
        self, files: Files, edits: Edits, changing: Collection[int], old: ParquetFile, content: Any
    ) -> None:
        self._files, self._edits, self._changing, self._old = files, edits, changing, old
        self._content, self._footer = content, footer_of(content)
        self._leaves = [column.leaves for column in columns_of(self._footer)]

    def run(self) -> None:
        footer = self._footer
        if FileMetaData.ENCRYPTION_ALGORITHM in footer:
            raise InputError(f"{self._files.source.name} is encrypted. Decrypt it first.")
        writer, groups = ChunkWriter(self._files.binary_target()), footer[FileMetaData.ROW_GROUPS]
        for index, group in enumerate(groups):
            writer.add_row_group(group, self._chunks(index, group))
        footer[FileMetaData.NUM_ROWS] = sum(group[RowGroup.NUM_ROWS] for group in groups)
        add_columns(footer, self._edits.new_names)
        writer.finish(footer)

    def _chunks(self, index: int, group: Struct) -> list[Chunk]:
        old = [Chunk(self._content, entry) for entry in group[RowGroup.COLUMNS]]
        arrays, cleaned = self._arrays(index, group)
        chunks: list[Chunk] = []
        places: dict[int, int] = {}  # of the leaves whose values stay
        for at, leaves in enumerate(self._leaves):
            own = [old[leaf] for leaf in leaves]
            own = self._encoded(at, arrays[at], own) if at in arrays else own
            clean = self._encoded(at, cleaned[at], own) if at in cleaned else own
            if at in self._edits.beside or at not in cleaned:
                places |= {leaf: place for place, leaf in enumerate(leaves, len(chunks))}
            if at in self._edits.beside:
                name = self._edits.new_names[at].encode()
                clean = own + [each.at_path([name, *_path(each)[1:]]) for each in clean]
            chunks += clean
        if keys := group.get(RowGroup.SORTING_COLUMNS):
            keys[:] = takewhile(lambda key: key[COLUMN_IDX] in places, keys)
            for key in keys:
                key[COLUMN_IDX] = places[key[COLUMN_IDX]]
        return chunks

    def _arrays(self, index: int, group: Struct) -> tuple[dict[int, Any], dict[int, Any]]:
        """By column: the old cells if a list's parts have added rows, and the cleaned cells."""
        if not self._changing or not group[RowGroup.NUM_ROWS]:
            return {}, {}
        table, cleaned = self._old.read_row_group(index), {}
        for at in self._changing:
            column = TextColumn(table.field(at), self._edits)
            cleaned[at], rows = column.cleaned(table.column(at), self._properties(table, at))
        group[RowGroup.NUM_ROWS] = len(rows)
        return dict(enumerate(table.take(rows).columns)) if len(rows) > len(table) else {}, cleaned

    def _properties(self, table: Any, column: int) -> Iterator[str]:
        layout = self._edits.layout
        if layout.property is None:
            return repeat(layout.name(column))
        cells = cells_of(table.column(layout.property))
        return (value_of("", as_text(cell)).lexical.strip() for cell in cells)

    def _encoded(self, column: int, array: Any, like: list[Chunk]) -> list[Chunk]:
        field, sink = self._old.schema_arrow.field(column), pyarrow.BufferOutputStream()
        write_table(
            pyarrow.table([array], schema=pyarrow.schema([field.with_type(array.type)])),
            sink,
            row_group_size=len(array),
            compression=CODECS[like[0].metadata[ColumnMetaData.CODEC]],
            write_page_index=ColumnChunk.OFFSET_INDEX_OFFSET in like[0].entry,
        )
        file = sink.getvalue()
        schema = read_metadata(pyarrow.BufferReader(file)).schema
        stored = [_storage(self._old.schema.column(leaf)) for leaf in self._leaves[column]]
        if [_storage(schema.column(leaf)) for leaf in range(len(schema))] != stored:
            raise InputError(
                f"The column {field.name!r} of {self._files.source.name} cannot be written anew "
                "with its type. Leave out --parts, or choose other columns with --property."
            )
        (group,) = footer_of(file)[FileMetaData.ROW_GROUPS]
        pairs = zip(group[RowGroup.COLUMNS], like, strict=True)
        return [Chunk(file, entry).at_path(_path(old)) for entry, old in pairs]


def _path(chunk: Chunk) -> list[bytes]:
    return list(chunk.metadata[ColumnMetaData.PATH_IN_SCHEMA])


def _storage(leaf: Any) -> tuple[object, ...]:
    size = leaf.length if leaf.physical_type == "FIXED_LEN_BYTE_ARRAY" else 0
    return leaf.physical_type, size, leaf.max_definition_level, leaf.max_repetition_level
