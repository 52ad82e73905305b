"""Tables in memory: those of pandas, polars and Arrow, a Series of theirs, or a list of texts."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import narwhals as nw
from narwhals.exceptions import DuplicateError

from synograph.core.digests import digest
from synograph.core.errors import InputError

UNNAMED = "value"  # the column of a list, or of a Series without a name


class Frame:
    """`table` has the given data as a DataFrame, and `like` turns one back into the given kind."""

    def __init__(self, given: Any) -> None:
        self._given = given
        self._native = _series_of(given) if isinstance(given, list | tuple) else given
        try:
            found = nw.from_native(self._native, allow_series=True, pass_through=True)
        except DuplicateError:
            raise InputError("Two columns of the table have the same name. Rename one.") from None
        if isinstance(found, nw.LazyFrame):
            raise InputError("The table is lazy. Collect it first.")
        if not isinstance(found, nw.DataFrame | nw.Series):
            raise InputError(
                f"A {type(given).__name__} is no table. Give a DataFrame of pandas or polars, "
                "an Arrow table, a Series or a list of texts."
            )
        self._series = found if isinstance(found, nw.Series) else None
        self.is_one_column = self._series is not None
        self.table: nw.DataFrame[Any] = (
            found.alias(str(found.name or UNNAMED)).to_frame()
            if isinstance(found, nw.Series)
            else found
        )

    def like(self, table: nw.DataFrame[Any]) -> Any:
        if self._series is None:
            is_arrow = table.implementation.is_pyarrow()
            return _with_fields(table.to_native(), self._given) if is_arrow else table.to_native()
        series = table.get_column(table.columns[0])
        if isinstance(self._given, list | tuple):
            return type(self._given)(series.to_list())
        return series.alias(self._series.name).to_native()

    def saved(self, folder: Path) -> Path:
        """As Parquet, for the one table reader. Tables with the same columns get the same name."""
        import pyarrow.parquet

        columns = {str(each.name): _as_arrow(each) for each in self.table.iter_columns()}
        path = folder / f"table-{digest(sorted(columns), 3)}.parquet"
        pyarrow.parquet.write_table(pyarrow.table(columns), path)
        return path


def _with_fields(new: Any, old: Any) -> Any:
    """narwhals drops the metadata of an Arrow column that it replaces."""
    for at, field in enumerate(new.schema):
        if field.name in old.schema.names:
            new = new.set_column(at, old.schema.field(field.name).with_type(field.type), new[at])
    return new


def _as_arrow(series: nw.Series[Any]) -> Any:
    try:
        return series.to_arrow()
    except (TypeError, ValueError):  # pandas lets a column mix texts and numbers
        cells = zip(series.to_list(), series.is_null().to_list(), strict=True)
        return [None if is_missing else str(cell) for cell, is_missing in cells]


def _series_of(texts: Iterable[object]) -> Any:
    import pandas  # late: only a list needs it

    return pandas.Series(list(texts), dtype=object)
