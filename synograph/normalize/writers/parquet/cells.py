"""The new cells of a column of texts, or of lists of texts."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow
import pyarrow.compute
from pyarrow import types

from synograph.ingest.tables.parquet import is_list
from synograph.ingest.tables.typed_cells import as_text
from synograph.normalize.writers.edits import Edits, value_of

TEXT_TYPES = (
    *(pyarrow.string(), pyarrow.large_string(), pyarrow.string_view()),
    *(pyarrow.binary(), pyarrow.large_binary(), pyarrow.binary_view()),  # Impala's and Hive's text
)

Text = str | bytes


def holds_text(type: Any) -> bool:
    is_wrapped = is_list(type) or types.is_dictionary(type)
    return holds_text(type.value_type) if is_wrapped else type in TEXT_TYPES


class TextColumn:
    def __init__(self, field: Any, edits: Edits) -> None:
        self._field, self._edits = field, edits
        # Polars lists the levels of an enum in the metadata, and refuses any other.
        listed = (v for k, v in (field.metadata or {}).items() if k.startswith(b"_PL_ENUM_VALUES"))
        self._allowed: bytes | None = next(listed, None)

    def cleaned(self, old: Any, properties: Iterable[str]) -> tuple[Any, list[int]]:
        """The new array, and for each of its cells the row that it came from."""
        cells, rows = [], []
        for row, (cell, property) in enumerate(zip(old.to_pylist(), properties, strict=False)):
            for new in self._cells(cell, property):
                cells.append(new)
                rows.append(row)
        plain = pyarrow.array(cells, _plain(old.type))
        levels = list(dict.fromkeys(level for chunk in old.chunks for level in _levels(chunk)))
        return self._with_levels(plain, levels) if levels else plain, rows

    def _cells(self, cell: Any, property: str) -> list[Any]:
        if isinstance(cell, list):
            return [[new for item in cell for new in self._cells(item, property)]]
        if not (new := self._replacement(cell, property)):
            return [cell]
        self._edits.made[value_of(property, as_text(cell))] += 1
        return new

    def _replacement(self, old: Text | None, property: str) -> list[Text]:
        if (value := value_of(property, as_text(old))) not in self._edits.replacements:
            return []
        texts = self._edits.texts(value)
        entries = (b"%d;%b" % (len(text.encode()), text.encode()) for text in texts)
        if self._allowed and not all(entry in self._allowed for entry in entries):
            return []
        return [text.encode() if isinstance(old, bytes) else text for text in texts]

    def _with_levels(self, plain: Any, old: list[Text]) -> Any:
        """A category keeps its order and its unused levels. A new label takes its value's place."""
        if is_list(plain.type):
            items = self._with_levels(plain.values, old)
            type = pyarrow.large_list(plain.type.value_field.with_type(items.type))
            return pyarrow.LargeListArray.from_arrays(
                plain.offsets, items, type, mask=plain.is_null()
            )
        name, known = self._field.name.strip(), set(old)
        used = dict.fromkeys(plain.drop_null().unique().to_pylist())
        kept: list[Text] = []
        for level in old:
            labels = self._replacement(level, name)
            kept += [level] if level in used or not labels else []
            kept += [label for label in labels if label not in known]
        levels = pyarrow.array(list(dict.fromkeys([*kept, *used])), plain.type)
        return pyarrow.DictionaryArray.from_arrays(pyarrow.compute.index_in(plain, levels), levels)


def _plain(type: Any) -> Any:
    """Parquet stores it as it does the given type."""
    if is_list(type):
        return pyarrow.large_list(type.value_field.with_type(_plain(type.value_type)))
    if types.is_dictionary(type):
        return _plain(type.value_type)
    return pyarrow.large_string() if type in TEXT_TYPES[:3] else pyarrow.large_binary()


def _levels(array: Any) -> Iterator[Text]:
    if is_list(array.type):
        yield from _levels(array.values)
    elif types.is_dictionary(array.type):
        yield from array.dictionary.to_pylist()
