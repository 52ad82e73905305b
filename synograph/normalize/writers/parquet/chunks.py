"""Build a Parquet file out of column chunks from other files.

A chunk is one column of one row group. The fields are named and numbered as in `parquet.thrift`.
"""

from copy import deepcopy
from enum import IntEnum
from typing import IO, Any, NamedTuple

import pyarrow

from synograph.normalize.writers.parquet import thrift
from synograph.normalize.writers.parquet.thrift import Struct

MAGIC = b"PAR1"


class FileMetaData(IntEnum):
    SCHEMA = 2
    NUM_ROWS = 3
    ROW_GROUPS = 4
    KEY_VALUE_METADATA = 5
    COLUMN_ORDERS = 7
    ENCRYPTION_ALGORITHM = 8


class RowGroup(IntEnum):
    COLUMNS = 1
    TOTAL_BYTE_SIZE = 2
    NUM_ROWS = 3
    SORTING_COLUMNS = 4
    FILE_OFFSET = 5
    TOTAL_COMPRESSED_SIZE = 6


class ColumnChunk(IntEnum):
    FILE_OFFSET = 2
    META_DATA = 3
    OFFSET_INDEX_OFFSET = 4
    OFFSET_INDEX_LENGTH = 5
    COLUMN_INDEX_OFFSET = 6
    COLUMN_INDEX_LENGTH = 7


class ColumnMetaData(IntEnum):
    PATH_IN_SCHEMA = 3
    CODEC = 4
    TOTAL_UNCOMPRESSED_SIZE = 6
    TOTAL_COMPRESSED_SIZE = 7
    DATA_PAGE_OFFSET = 9
    INDEX_PAGE_OFFSET = 10
    DICTIONARY_PAGE_OFFSET = 11
    BLOOM_FILTER_OFFSET = 14


PAGE_OFFSETS = (
    ColumnMetaData.DATA_PAGE_OFFSET,
    ColumnMetaData.INDEX_PAGE_OFFSET,
    ColumnMetaData.DICTIONARY_PAGE_OFFSET,
)
# The first field of an OffsetIndex, of a PageLocation, and of a BloomFilterHeader.
PAGE_LOCATIONS = OFFSET = NUM_BYTES = 1


class Chunk(NamedTuple):
    file: Any  # all of the one that it is in, as an Arrow buffer
    entry: Struct  # a ColumnChunk

    @property
    def metadata(self) -> Struct:
        metadata: Struct = self.entry[ColumnChunk.META_DATA]
        return metadata

    def at_path(self, path: list[bytes]) -> "Chunk":
        copy = Chunk(self.file, deepcopy(self.entry))
        copy.metadata[ColumnMetaData.PATH_IN_SCHEMA][:] = path
        return copy


def footer_of(file: Any) -> Struct:
    size = int.from_bytes(file[-8:-4], "little")
    return thrift.read(pyarrow.BufferReader(file[-8 - size : -8]))


class ChunkWriter:
    """Corrects each offset in the entries that it is given."""

    def __init__(self, target: IO[bytes]) -> None:
        self._target, self._size = target, target.write(MAGIC)
        self._indexes: list[tuple[Struct, int, Any]] = []  # they follow the last row group

    def add_row_group(self, group: Struct, chunks: list[Chunk]) -> None:
        start = self._size
        for chunk in chunks:
            self._add(chunk)
        group[RowGroup.COLUMNS][:] = [chunk.entry for chunk in chunks]
        sizes = (chunk.metadata[ColumnMetaData.TOTAL_UNCOMPRESSED_SIZE] for chunk in chunks)
        group[RowGroup.TOTAL_BYTE_SIZE] = sum(sizes)
        optional = {RowGroup.FILE_OFFSET: start, RowGroup.TOTAL_COMPRESSED_SIZE: self._size - start}
        group.update({field: value for field, value in optional.items() if field in group})

    def finish(self, footer: Struct) -> None:
        for owner, field, content in sorted(self._indexes, key=lambda each: -each[1]):
            owner[field] = self._write(content)
        encoded = thrift.encoded(footer)
        self._write(encoded + len(encoded).to_bytes(4, "little") + MAGIC)

    def _add(self, chunk: Chunk) -> None:
        file, entry, metadata = *chunk, chunk.metadata
        pages = [field for field in PAGE_OFFSETS if metadata.get(field)]
        start = min((metadata[field] for field in pages), default=0)
        shift = (
            self._write(file.slice(start, metadata[ColumnMetaData.TOTAL_COMPRESSED_SIZE])) - start
        )
        metadata.update({field: metadata[field] + shift for field in pages})
        if entry.get(ColumnChunk.FILE_OFFSET):
            entry[ColumnChunk.FILE_OFFSET] = start + shift
        if at := metadata.get(ColumnMetaData.BLOOM_FILTER_OFFSET):
            bits = thrift.read(header := pyarrow.BufferReader(file[at:]))[NUM_BYTES]
            bloom_filter = file.slice(at, header.tell() + bits)
            self._indexes.append((metadata, ColumnMetaData.BLOOM_FILTER_OFFSET, bloom_filter))
        if at := entry.get(ColumnChunk.COLUMN_INDEX_OFFSET):
            index = file.slice(at, entry[ColumnChunk.COLUMN_INDEX_LENGTH]).to_pybytes()
            self._indexes.append((entry, ColumnChunk.COLUMN_INDEX_OFFSET, index))
        if at := entry.get(ColumnChunk.OFFSET_INDEX_OFFSET):
            index = thrift.read(pyarrow.BufferReader(file[at:]))
            for page in index[PAGE_LOCATIONS]:
                page[OFFSET] += shift
            entry[ColumnChunk.OFFSET_INDEX_LENGTH] = len(encoded := thrift.encoded(index))
            self._indexes.append((entry, ColumnChunk.OFFSET_INDEX_OFFSET, encoded))

    def _write(self, content: Any) -> int:
        """Returns where it starts."""
        self._target.write(content)
        self._size += len(content)
        return self._size - len(content)
