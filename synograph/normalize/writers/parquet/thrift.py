"""Thrift's compact protocol, in which Parquet describes itself.

It is read without a schema, so that the fields of later versions of Parquet are kept too.
"""

from typing import Any, Protocol

_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)
_SIZES = {_TRUE: 1, _FALSE: 1, _BYTE: 1, _DOUBLE: 8}  # these values stay bytes


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Struct(dict[int, Any]):
    """Values by the number of their field. A field may be changed or deleted, but not added."""

    types: dict[int, int]


class Items(list[Any]):
    type: int


def read(file: Readable) -> Struct:
    struct, number = Struct(), 0
    struct.types = {}
    while header := file.read(1)[0]:
        step, type = divmod(header, 16)
        number = number + step if step else _value(file, _I16)
        struct.types[number] = type
        struct[number] = None if type in (_TRUE, _FALSE) else _value(file, type)
    return struct


def encoded(struct: Struct) -> bytes:
    parts, last = [], 0
    for number, value in struct.items():
        type, step, last = struct.types[number], number - last, number
        is_near = 0 < step < 16
        parts += [bytes([16 * step + type]) if is_near else bytes([type]) + _bytes(number, _I16)]
        parts += [] if value is None else [_bytes(value, type)]
    return b"".join(parts) + b"\0"


def _value(file: Readable, type: int) -> Any:
    if type in (_I16, _I32, _I64):
        zigzag = _read_varint(file)
        return (zigzag >> 1) ^ -(zigzag & 1)
    if type in (_LIST, _SET):
        items = Items()
        size, items.type = divmod(file.read(1)[0], 16)
        items += (
            _value(file, items.type) for _ in range(size if size < 15 else _read_varint(file))
        )
        return items
    if type == _STRUCT:
        return read(file)
    return file.read(_read_varint(file) if type == _BINARY else _SIZES[type])


def _bytes(value: Any, type: int) -> bytes:
    if type in (_I16, _I32, _I64):
        return _varint((value << 1) ^ (value >> 63))
    if type in (_LIST, _SET):
        header = bytes([16 * min(len(value), 15) + value.type])
        size = _varint(len(value)) if len(value) >= 15 else b""
        return header + size + b"".join(_bytes(each, value.type) for each in value)
    if type == _STRUCT:
        return encoded(value)
    return (_varint(len(value)) if type == _BINARY else b"") + bytes(value)


def _read_varint(file: Readable) -> int:
    number = shift = 0
    while (byte := file.read(1)[0]) > 127:
        number, shift = number | (byte - 128) << shift, shift + 7
    return number | byte << shift


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number >> 7)
