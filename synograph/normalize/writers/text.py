"""A table that is text, with each row as it was written, so that only changed cells differ."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from io import StringIO

from synograph.core.errors import InputError
from synograph.ingest.blocks import MAX_LINE, TOO_LONG, Block, Line
from synograph.ingest.options import ReadOptions
from synograph.ingest.results import Reject
from synograph.ingest.tables.rows import TRIPLE_BARS, Row
from synograph.ingest.tables.table import text_table
from synograph.normalize.writers.edits import Edits

_QUOTED = re.compile(r'( *)"((?>(?:[^"]++|"")*))"( *)')
_LAST_BAR_OF_RULE = re.compile(r"(?m)^[ |:-]*-[ :]*(?=\|? *\r?$)")
_LINE_END = re.compile(r"[\r\n]")

Cell = re.Match[str]  # where it stands in its row, with any quotes


class WrittenTable:
    def __init__(self, name: str, blocks: Iterable[Block], options: ReadOptions) -> None:
        self._unclaimed: deque[Line] = deque()  # as written, with their ends
        self._table = text_table(name, self._lines(name, blocks), options)
        self._separator = separator = self._table.separator
        self._unquoted = re.compile(rf" *.*?(?={re.escape(separator)}|[\r\n]|\Z)")
        # Spaces around a cell are part of its value, unless the whole file is laid out with them.
        lines = [row.line.text for row in self._table.sample if row.width > 1]
        is_spaced = bool(lines) and all(f"{separator} " in text for text in lines)
        self._is_padded = is_spaced or separator in (TRIPLE_BARS, " ")
        self.table = replace(self._table, rows=(row for row, _ in self._pieces() if row))

    def edited(self, edits: Edits) -> Iterator[str]:
        """Instead of reading `table.rows`."""
        layout = edits.layout
        for row, text in self._pieces():
            if not isinstance(row, Row):
                yield text
            elif edits.beside and (headings := edits.headings(row)) is not None:
                shifted = {at - layout.header.shift: name for at, name in headings.items()}
                yield self._edited_header(text, row, shifted)
            elif edits.is_data(row):
                yield self._edited_row(text, row, edits)
            else:
                yield text

    def _edited_row(self, text: str, row: Row, edits: Edits) -> str:
        due = edits.due(row)
        if not due and not edits.beside:
            return text
        old = list(self._cells(text, row))
        own, rest = text[: old[-1].end()], text[old[-1].end() :]
        rows = [{at: old[at][0] for at in edits.beside if at < len(old)}]
        for at, value in due.items():
            texts = edits.texts(value)
            if all(self._can_hold(each, old[at]) for each in texts):
                rows = [cells | {at: self._written(t, old[at])} for cells in rows for t in texts]
                edits.made[value] += 1
        lines = (self._changed(own, old, cells, edits.beside) for cells in rows)
        return ("\r\n" if rest.startswith("\r\n") else "\n").join(lines) + rest

    def _edited_header(self, text: str, row: Row, names: Mapping[int, str]) -> str:
        old = list(self._cells(text, row))
        own, rest = text[: old[-1].end()], text[old[-1].end() :]
        if self._separator == "|":
            rest = _LAST_BAR_OF_RULE.sub(r"\g<0>" + "|---" * len(names), rest)
        cells = {at: self._written(name, old[at]) for at, name in names.items() if at < len(old)}
        return self._changed(own, old, cells, names) + rest

    def _changed(
        self, text: str, old: Sequence[Cell], new: Mapping[int, str], beside: Collection[int]
    ) -> str:
        parts, copied = [], 0
        for at, cell in enumerate(old):
            if at in new:
                kept = cell[0] + self._separator if at in beside else ""
                parts += [text[copied : cell.start()], kept, new[at]]
                copied = cell.end()
        return "".join([*parts, text[copied:]])

    def _can_hold(self, text: str, old: Cell) -> bool:
        """Programs that read tabs or bars often know no quotes, unless the file shows otherwise."""
        if old.re is _QUOTED or self._separator not in ("\t", "|", TRIPLE_BARS):
            return True
        return not _LINE_END.search(text) and (
            self._separator == "|" or self._separator not in text
        )

    def _written(self, text: str, old: Cell) -> str:
        """Quoted and padded like the old cell."""
        separator = self._separator
        # Dumps with tabs quote nothing, so there a quote is left alone wherever it can be.
        has_quote = text.startswith('"') if separator == "\t" else '"' in text
        needs_quotes = has_quote or separator in text or _LINE_END.search(text)
        if separator != TRIPLE_BARS and (old.re is _QUOTED or needs_quotes):
            text = '"' + text.replace('"', '""') + '"'
        if self._is_padded and old[0].strip():
            return old[0].replace(old[0].strip(), text, 1)
        return text

    def _cells(self, text: str, row: Row) -> Iterator[Cell]:
        """`text` starts with the row as it was written."""
        start = 0
        for at in range(row.width):
            quoted = _QUOTED.match(text, start) if self._separator != TRIPLE_BARS else None
            # Where quotes were read as text, the cell has them too.
            if quoted and quoted[2].replace('""', '"').split() != row.cell(at).split():
                quoted = None
            if quoted and self._separator == " ":
                quoted = _QUOTED.match(text, start, quoted.start(3))
            found = quoted or self._unquoted.match(text, start)
            assert found
            yield found
            start = found.end() + len(self._separator)

    def _pieces(self) -> Iterator[tuple[Row | Reject | None, str]]:
        """The whole text, cut before each row. What stands above the first has no row."""
        previous: Row | Reject | None = None
        for row in self._table.rows:
            yield self._piece(previous, row.line.number if isinstance(row, Row) else row.line)
            previous = row
        yield self._piece(previous, None)

    def _piece(self, row: Row | Reject | None, end: int | None) -> tuple[Row | Reject | None, str]:
        lines = []
        while self._unclaimed and (end is None or self._unclaimed[0].number < end):
            lines.append(self._unclaimed.popleft().text)
        text = "".join(lines)
        if isinstance(row, Row) and self._is_padded:
            row = row._replace(written=row.cells)
        elif (
            isinstance(row, Row)
            and '"' in text
            and f"{self._separator} " in f"{self._separator}{text}"
        ):
            # The csv module has dropped the spaces at the start of cells that are not quoted.
            cells = zip(self._cells(text, row), row.written, strict=True)
            row = row._replace(written=[w if old.re is _QUOTED else old[0] for old, w in cells])
        return row, text

    def _lines(self, name: str, blocks: Iterable[Block]) -> Iterator[Line]:
        for block in blocks:
            for number, text in enumerate(StringIO(block.text, newline=""), block.first_line):
                if len(text) > MAX_LINE:
                    raise InputError(f"{name}, line {number}: The line is {TOO_LONG}.")
                self._unclaimed.append(Line(number, text))
                yield Line(number, text.rstrip("\r\n"))
