"""What stands between the cells of a table that is text."""

import re
from collections import Counter
from collections.abc import Sequence

from synograph.core.errors import InputError
from synograph.ingest.blocks import Line
from synograph.ingest.tables.header_score import HeaderScore
from synograph.ingest.tables.rows import TRIPLE_BARS, Row, listed, split_rows

SEPARATORS = "\t,;|"
CLOSE = 0.9  # of the best regularity, from which a separator is its rival
SNIFFED_CHARACTERS = 20_000

_HINT = re.compile(r'"?sep=([^"])"?')  # a first line that Excel obeys
_QUOTED_WORDS = re.compile(r'"[^"]*"( "[^"]*")*\n"[^"]*" [^\s,;|]')  # as R writes by default


def find_separator(name: str, lines: Sequence[Line], *, may_be_one_column: bool) -> str:
    """For a table of one column, a separator that it does not hold."""
    if lines and (hint := _HINT.fullmatch(lines[0].text)):
        return hint[1]
    spaced = _QUOTED_WORDS.match("\n".join(line.text for line in lines[:2]))
    found = {
        separator: list(split_rows(lines, separator))
        for separator in ([" "] if spaced else [TRIPLE_BARS, *SEPARATORS])
    }
    tables = {each: [row for row in found[each] if isinstance(row, Row)] for each in found}
    scores = {
        separator: _regularity(rows) / len(found[separator])
        for separator, rows in tables.items()
        if rows and not (may_be_one_column and _is_one_column(rows, separator))
    }
    best = max(scores.values(), default=0)
    if not best:
        unused = (each for each in ",;" if not any(row.width > 1 for row in tables.get(each, ())))
        return next(unused, "\t")
    rivals = [separator for separator, score in scores.items() if score >= CLOSE * best]
    first = max(scores, key=scores.__getitem__)
    if len(rivals) == 1 or first in (TRIPLE_BARS, "\t"):  # which no cell holds by chance
        return first
    return _choose(name, {separator: tables[separator] for separator in rivals}, lines)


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


def _choose(name: str, tables: dict[str, list[Row]], lines: Sequence[Line]) -> str:
    """Several split the rows evenly. CleverCSV prefers the one whose cells make most sense."""
    from clevercsv import Detector  # late: it is seldom needed, and slow to import

    rivals = [each for each in tables if each == "|" or not _is_prose(tables[each], each)]
    if len(rivals) == 1:
        return rivals[0]
    text = "\n".join(line.text for line in lines)[:SNIFFED_CHARACTERS]
    dialect = Detector().detect(text, delimiters=list(tables), method="consistency")
    if dialect and dialect.delimiter in tables:
        return str(dialect.delimiter)
    raise InputError(
        f"The cells of {name} may be separated by either of {listed(tables)}. "
        "Name the right one with --separator."
    )
