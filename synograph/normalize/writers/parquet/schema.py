"""A footer's columns, and the copies of its schema that other programs keep in its metadata."""

import json
from base64 import b64decode, b64encode
from collections.abc import Mapping
from copy import deepcopy
from typing import NamedTuple

import pyarrow

from synograph.normalize.writers.parquet.chunks import FileMetaData
from synograph.normalize.writers.parquet.thrift import Struct

NAME, NUM_CHILDREN, FIELD_ID = 4, 5, 9  # of a SchemaElement
KEY, VALUE = 1, 2  # of a KeyValue


class Column(NamedTuple):
    """A nested column has several elements in the schema, and a chunk for each of its leaves."""

    elements: range
    leaves: range


def columns_of(footer: Struct) -> list[Column]:
    columns, first, first_leaf, leaves, open_elements = [], 1, 0, 0, 1
    for at, element in enumerate(footer[FileMetaData.SCHEMA][1:], 1):
        children = element.get(NUM_CHILDREN, 0)
        leaves, open_elements = leaves + (not children), open_elements + children - 1
        if not open_elements:
            columns.append(Column(range(first, at + 1), range(first_leaf, leaves)))
            first, first_leaf, open_elements = at + 1, leaves, 1
    return columns


def add_columns(footer: Struct, names: Mapping[int, str]) -> None:
    """After each of these columns comes one of the same type, with the given name."""
    schema, columns = footer[FileMetaData.SCHEMA], columns_of(footer)
    for at, name in sorted(names.items(), reverse=True):
        elements, leaves = columns[at]
        copies = [deepcopy(schema[each]) for each in elements]
        copies[0][NAME] = name.encode()
        for each in copies:
            each.pop(FIELD_ID, None)
        schema[elements.stop : elements.stop] = copies
        schema[0][NUM_CHILDREN] += 1
        if orders := footer.get(FileMetaData.COLUMN_ORDERS):
            orders[leaves.stop : leaves.stop] = orders[leaves.start : leaves.stop]
        for entry in footer.get(FileMetaData.KEY_VALUE_METADATA, ()):
            if VALUE in entry:
                old = schema[elements.start][NAME].decode()
                entry[VALUE] = _with_column(entry[KEY], entry[VALUE], at, old, name)


def _with_column(key: bytes, value: bytes, at: int, old: str, new: str) -> bytes:
    """An entry of the metadata. Without the column, Spark would hide it, and pandas retype it."""
    match key:
        case b"ARROW:schema":
            arrow = pyarrow.ipc.read_schema(pyarrow.py_buffer(b64decode(value)))
            own = {k: _with_column(k, v, at, old, new) for k, v in (arrow.metadata or {}).items()}
            arrow = arrow.insert(at + 1, arrow.field(at).with_name(new))
            return b64encode((arrow.with_metadata(own) if own else arrow).serialize())
        case b"org.apache.spark.sql.parquet.row.metadata":
            listing, names = "fields", ["name"]
        case b"pandas":
            listing, names = "columns", ["field_name", "name"]
        case _:
            return value
    schema = json.loads(value)
    for place, column in list(enumerate(schema[listing], 1)):
        if column.get(names[0]) == old:
            schema[listing].insert(place, column | dict.fromkeys(names, new))
    return json.dumps(schema).encode()
