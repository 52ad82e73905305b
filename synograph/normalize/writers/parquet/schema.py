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
            if add := _OTHER_SCHEMAS.get(entry[KEY]):
                entry[VALUE] = add(entry[VALUE], at, name)


def _add_for_arrow(encoded: bytes, at: int, name: str) -> bytes:
    schema = pyarrow.ipc.read_schema(pyarrow.py_buffer(b64decode(encoded)))
    return b64encode(schema.insert(at + 1, schema.field(at).with_name(name)).serialize())


def _add_for_spark(encoded: bytes, at: int, name: str) -> bytes:
    schema = json.loads(encoded)
    schema["fields"].insert(at + 1, schema["fields"][at] | {"name": name})
    return json.dumps(schema).encode()


_OTHER_SCHEMAS = {
    b"ARROW:schema": _add_for_arrow,
    b"org.apache.spark.sql.parquet.row.metadata": _add_for_spark,
}
