"""What stands between the cells of a table that is text."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import tee

from more_itertools import spy, take

from synograph.core.errors import InputError
from synograph.ingest.blocks import Line
from synograph.ingest.tables.header_score import HeaderScore
from synograph.ingest.tables.rows import TRIPLE_BARS, Row, listed, split_rows

SEPARATORS = "\t,;|"
CLOSE = 0.9  # of the best regularity, from which a separator is its rival
SNIFFED_ROWS = 300

_OTHER_COMMA = re.compile(r"(?<!\d),(?! )|,(?![\d ])")
_QUOTE_AT_SEPARATOR = re.compile(f'"[{SEPARATORS}]|[{SEPARATORS}]"')
_HINT = re.compile(r'"?sep=([^"])"?')  # a first line that Excel obeys
_QUOTED_WORDS = re.compile(r'"[^"]*"( "[^"]*")*\n"[^"]*" [^\s,;|]')  # as R writes by default


def find_separator(name: str, lines: Iterable[Line], *, may_be_one_column: bool) -> str:
    """For a table of one column, a separator that it does not hold. Reads only the first rows."""
    start, lines = spy(lines, 2)
    if start and (hint := _HINT.fullmatch(start[0].text)):
        return hint[1]
    spaced = _QUOTED_WORDS.match("\n".join(line.text for line in start))
    separators = [" "] if spaced else [TRIPLE_BARS, *SEPARATORS]
    found = {
        separator: take(SNIFFED_ROWS, split_rows(copy, separator))
        for separator, copy in zip(separators, tee(lines, len(separators)), strict=True)
    }
    tables = {each: [row for row in found[each] if isinstance(row, Row)] for each in found}
    bodies = {separator: _below_title(rows) for separator, rows in tables.items()}
    scores = {
        each: _regularity(bodies[each]) / (len(bodies[each]) + len(found[each]) - len(rows))
        for each, rows in tables.items()
        if rows and not (may_be_one_column and _is_one_column(rows, each))
    }
    best = max(scores.values(), default=0)
    if not best:
        unused = (each for each in ",;" if not any(row.width > 1 for row in tables.get(each, ())))
        return next(unused, "\t")
    rivals = [separator for separator, score in scores.items() if score >= CLOSE * best]
    for separator in (TRIPLE_BARS, "\t"):  # which no cell holds by chance
        if separator in rivals:
            return separator
    return _choose(name, {separator: bodies[separator] for separator in rivals})


def _regularity(rows: Sequence[Row]) -> int:
    """How many rows have several cells, and twice if as many as most such rows."""
    widths = Counter(row.width for row in rows if row.width > 1)
    return widths.total() + max(widths.values(), default=0)


def _is_one_column(rows: Sequence[Row], separator: str) -> bool:
    """Whether the separator only stands inside some values, as in "Paris, France" or "0,50"."""
    if 2 * sum(row.width > 1 for row in rows) < len(rows):
        return True
    if len(rows) == 1:
        return False
    first, second, *rest = rows
    if separator not in ",;|" or first.width > 1 or not first.touches(second):
        return False
    if second.width > 1 and second.line.text.startswith('"'):
        return False
    start = next(index for index, row in enumerate(rows) if row.width > 1)
    score = HeaderScore.of(rows[start], rows[start + 1 :])
    is_ragged = 4 * sum(row.width == 1 for row in rows[start:]) > len(rows[start:])
    is_text = separator == "," and _is_prose(rows, separator) and not score.is_header
    return is_ragged or is_text or (score.is_data and bool(rest))


def _is_prose(rows: Sequence[Row], separator: str) -> bool:
    """Whether a space always follows it, as in a sentence."""
    return all(
        row.line.text.count(separator) == row.line.text.count(f"{separator} ") for row in rows
    )


def _below_title(rows: Sequence[Row]) -> Sequence[Row]:
    """Without comments, and without what an empty line parts from a larger table."""
    rows = [row for row in rows if not row.line.text.startswith("#")] or rows
    gaps = (at for at in range(1, (len(rows) + 1) // 2) if not rows[at - 1].touches(rows[at]))
    return rows[next(gaps, 0) :]


def _choose(name: str, tables: dict[str, Sequence[Row]]) -> str:
    """Several may split the rows evenly. Each sign that one is just text rules it out."""
    rivals = list(tables)
    for sign in (_is_punctuation, _is_ragged, _leaves_quotes, _is_decimal_comma):
        rivals = [each for each in rivals if not sign(tables[each], each)] or rivals
    if len(rivals) > 1:
        raise InputError(
            f"The cells of {name} may be separated by either of {listed(rivals)}. "
            "Name the right one with --separator."
        )
    return rivals[0]


def _is_punctuation(rows: Sequence[Row], separator: str) -> bool:
    return separator != "|" and _is_prose(rows, separator)


def _is_ragged(rows: Sequence[Row], separator: str) -> bool:
    return len({row.width for row in rows}) > 1


def _leaves_quotes(rows: Sequence[Row], separator: str) -> bool:
    """Beside another separator, where they would have opened or closed a cell."""
    return any(_QUOTE_AT_SEPARATOR.search(cell) for row in rows for cell in row.cells)


def _is_decimal_comma(rows: Sequence[Row], separator: str) -> bool:
    """Or, in some cells, that of a sentence."""
    return separator == "," and not any(_OTHER_COMMA.search(row.line.text) for row in rows)
