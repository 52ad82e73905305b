"""`synograph.clean`, and its result."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

import narwhals as nw
from more_itertools import always_iterable

from synograph.advice.summary import describe_asking
from synograph.core.errors import InputError
from synograph.core.files import replacing
from synograph.core.progress import PatientProgress, Progress
from synograph.curation.import_suggestions import COLUMNS, Answer, answers_in
from synograph.ingest.frames import Frame
from synograph.ingest.sources import is_in_memory
from synograph.ingest.tables.named import NamedRow
from synograph.ingest.tables.typed_cells import as_text
from synograph.normalize.categories.lists import Categories
from synograph.normalize.changes import Change, Record, SuggestedChange
from synograph.normalize.clean.cleaner import Cleaner, CleanOptions
from synograph.normalize.clean.mapping import Entry, write_mapping
from synograph.normalize.normalize import NormalizeReport
from synograph.normalize.summary import summary
from synograph.normalize.writers.frames import FrameWriter
from synograph.settings import checked_settings
from synograph.workspace import Workspace

_TYPES: Mapping[object, Any] = {str: nw.String, int: nw.Int64, float: nw.Float64}


@dataclass(frozen=True, repr=False, eq=False)
class Cleaned:
    """The result of `clean`. Its tables are of the input's library, or of pandas for a list."""

    data: Any  # of the input's kind
    changes: Any  # a row for each value that was replaced
    suggestions: Any  # a row for each replacement that was not sure enough
    report: NormalizeReport
    _mapping: list[Entry]

    def save_mapping(self, path: str | PathLike[str]) -> None:
        """Write each value's label to a CSV file, which `clean` takes as `mapping`.

        >>> clean(["Gravel", "gravel"], fast=True).save_mapping("mapping.csv")
        """
        try:
            with (
                replacing(Path(path)) as draft,
                draft.open("w", encoding="utf-8", newline="") as file,
            ):
                write_mapping(self._mapping, file)
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None

    def __repr__(self) -> str:
        advice = self.report.advice
        asked = describe_asking(advice, dry_run=False, run="run") if advice else []
        return "\n".join([*asked, *summary(self.report, "in .changes", "in .suggestions")])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def clean(
    table: Any,
    columns: Sequence[str] | None = None,
    fast: bool = False,
    *,
    lexicons: Sequence[str | PathLike[str]] = (),
    categories: Categories | None = None,
    answers: Any = None,
    mapping: Cleaned | str | PathLike[str] | None = None,
    beside: bool = False,
    placeholders: bool = False,
    parts: bool = False,
    roll_up: bool = False,
    progress: Progress | None = None,
    **settings: str | float | bool | PathLike[str] | None,
) -> Cleaned:
    """Unify the spellings in a table's categorical columns, or in `columns`. It needs no store.

    `table` is a DataFrame of pandas or polars, an Arrow table, a Series or a list of texts, and
    is not changed. `answers` is a table or file of suggestions with yes or no under `accept`.
    `mapping` is an earlier result or its saved mapping, which is applied in place of mining.
    `settings` are those of `Synograph`, such as `adviser`.

    >>> clean(["Asphalt"] * 9 + ["ASPHALT", "Aspahlt"], fast=True).data[-2:]
    ['Asphalt', 'Asphalt']
    """
    if not is_in_memory(table):
        raise InputError("`clean` takes a table in memory. For a file, run `synograph clean FILE`.")
    frame = Frame(table)
    writer = FrameWriter(frame, beside=beside)
    named = list(map(str, always_iterable(columns)))
    if columns is not None and not named:
        raise InputError("`columns` is empty. Name some, or leave it out.")
    options = CleanOptions(
        columns=named or list(writer.properties) * frame.is_one_column,
        fast=fast,
        lexicons=list(always_iterable(lexicons)),
        categories=categories,
        answers=_answers(answers) if answers is not None and is_in_memory(answers) else answers,
        mapping=mapping._mapping if isinstance(mapping, Cleaned) else mapping,
        beside=beside,
        placeholders=placeholders,
        parts=parts,
        roll_up=roll_up,
    )
    workspace = Workspace(checked_settings(settings), progress or PatientProgress())
    report, entries = Cleaner(workspace, options)(writer, "The table")
    changes = _table(frame, Change, report.changes)
    suggestions = _table(frame, SuggestedChange, report.suggestions)
    return Cleaned(writer.result, changes, suggestions, report, entries)


def _answers(table: Any) -> list[Answer]:
    given = Frame(table).table
    if lacking := [name for name in COLUMNS if name not in given.columns]:
        raise InputError(f"`answers` lacks the column {lacking[0]!r} of a table of suggestions.")
    rows = zip(*(_texts(given.get_column(name)) for name in COLUMNS), strict=True)
    named = (NamedRow(n, dict(zip(COLUMNS, row, strict=True))) for n, row in enumerate(rows, 1))
    return answers_in("`answers`", named)


def _texts(series: nw.Series[Any]) -> list[str]:
    cells = zip(series.to_list(), series.is_null().to_list(), strict=True)
    return ["" if is_missing else as_text(cell).strip() for cell, is_missing in cells]


def _table(frame: Frame, kind: type[Record], records: Sequence[Record]) -> Any:
    schema = {each.name: _TYPES[each.type]() for each in fields(kind)}
    columns = {name: [getattr(record, name) for record in records] for name in schema}
    return nw.from_dict(columns, schema, backend=frame.table.implementation).to_native()
