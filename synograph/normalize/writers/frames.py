"""Make a new table in memory, with other values and with the types of the old one."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

import narwhals as nw

from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.ingest.frames import Frame
from synograph.normalize.writers.writer import PART_SEPARATOR, Replacements, Written, clean_name

TEXT_TYPES = (nw.String, nw.Categorical, nw.Enum, nw.Object, nw.List(nw.String))


class FrameWriter:
    """`result` is there once it has written. The given table is never changed."""

    def __init__(self, frame: Frame, *, beside: bool = False) -> None:
        if beside and frame.is_one_column:
            raise InputError("`beside` adds columns to a table, and this is only one column.")
        self._frame = frame
        self.properties = {str(each.name): each for each in frame.table.iter_columns()}
        self._counts: dict[str, Counter[str]] = {}
        self.result: Any = None

    def values(self, wanted: Callable[[str], bool]) -> Counter[Fact]:
        for name, series in self.properties.items():
            if wanted(name) and series.dtype in TEXT_TYPES:
                self._counts[name] = Counter(_texts(series.to_list()))
        counts = self._counts.items()
        return Counter(
            {Fact("", p, t): n for p, own in counts for t, n in own.items() if t.strip()}
        )

    def write(self, replacements: Replacements, beside: Collection[str] = ()) -> Written:
        labels: dict[str, dict[str, str]] = {name: {} for name in self.properties}
        for value, texts in replacements.items():
            labels[value.property][value.lexical] = PART_SEPARATOR.join(texts)
        table, order = self._frame.table.clone(), []
        for name, old in self.properties.items():
            order.append(old.name)
            if labels[name] or name in beside:
                order += [clean_name(name, [*order, *self.properties])] if name in beside else []
                new = nw.from_native(_replaced(old, labels[name]), series_only=True)
                table = table.with_columns(new.alias(order[-1]))
        self.result = self._frame.like(table[:, [table.columns.index(each) for each in order]])
        return Written(Counter({v: self._counts[v.property][v.lexical] for v in replacements}))


def _texts(cells: Iterable[object]) -> Iterable[str]:
    for cell in cells:
        if isinstance(cell, str):
            yield cell
        elif isinstance(cell, list):
            yield from _texts(cell)


def _replaced(old: nw.Series[Any], labels: Mapping[str, str]) -> Any:
    """Natively, since narwhals knows neither unused categories nor the kinds of strings."""

    def new(cell: object) -> object:
        if isinstance(cell, str):
            return labels.get(cell, cell)
        return list(map(new, cell)) if isinstance(cell, list) else cell

    def levels(known: list[Any]) -> list[Any]:
        """All stay, in their order. A new label comes after the first value that it replaces."""
        own = set(known)
        both = ((each, each if new(each) in own else new(each)) for each in known)
        return list(dict.fromkeys(level for pair in both for level in pair))

    native, cells = old.to_native(), list(map(new, old.to_list()))
    library = nw.get_native_namespace(old)
    if old.implementation.is_pyarrow():
        return _arrow(library, native, cells, levels)
    type = native.dtype
    if old.implementation.is_polars():
        is_enum = isinstance(type, library.Enum)
        return library.Series(
            cells, dtype=library.Enum(levels([*type.categories])) if is_enum else type
        )
    if isinstance(type, library.CategoricalDtype):
        categories = library.Index(levels([*type.categories]), type.categories.dtype)
        type = library.CategoricalDtype(categories, type.ordered)
    return library.Series(cells, native.index, type)


def _arrow(pyarrow: Any, old: Any, cells: list[Any], levels: Callable[..., list[Any]]) -> Any:
    if not pyarrow.types.is_dictionary(type := old.type):
        return pyarrow.chunked_array([pyarrow.array(cells, type)])
    known = old.combine_chunks().dictionary.to_pylist()
    places = {level: at for at, level in enumerate(levels(known))}
    fits = len(places) <= 2 ** (type.index_type.bit_width - 1)
    indices = pyarrow.array(map(places.get, cells), type.index_type if fits else "int32")
    dictionary = pyarrow.array(list(places), type.value_type)
    new = pyarrow.DictionaryArray.from_arrays(indices, dictionary, ordered=type.ordered)
    return pyarrow.chunked_array([new])
