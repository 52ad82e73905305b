"""Find the header of a table whose columns may have any names."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from synograph.core.errors import InputError
from synograph.ingest.tables.header_score import ID_NAME, HeaderScore
from synograph.ingest.tables.rows import Row, listed

HEADER_SEARCH_ROWS = 20
MIN_COMPARED_ROWS = 5


class Header(NamedTuple):
    rows: Sequence[Row]  # what stands above them is a title
    names: list[str]  # by column; some may be empty
    width: int
    shift: int = 0  # 1 if it has no cell above the rows' names, as R writes it

    @classmethod
    def of(cls, row: Row) -> "Header":
        return cls([row], row.cells, row.width)


def usual_length(rows: Sequence[Row]) -> int:
    lengths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(lengths, key=lambda each: (lengths[each], each == 3, each), default=1)


def first_full_row(rows: Sequence[Row]) -> int:
    """A header has as many cells as most rows, or more; a title has fewer."""
    length = usual_length(rows)
    return next(index for index, row in enumerate(rows) if len(row.cells) >= length)


def find_header(name: str, rows: Sequence[Row]) -> Header:
    # A name that is merged over two rows of the header stands in the upper one only.
    rows = [own for row in rows if (own := row.without_merged()).cells]
    last = first_full_row(rows)
    score = HeaderScore.of(rows[last], rows[last + 1 :])
    above = rows[last - 1] if last and rows[last - 1].touches(rows[last]) else None
    if above and not _is_comment(above) and not score.is_header and _could_name(above, rows[last]):
        if not score.is_data:
            if above.filled > 1:
                raise _unclear(name, above, rows[last])
        elif above.width < rows[last].width:
            return _one_short(name, above, rows[last:])
        else:
            last -= 1
    elif _lacks_a_cell(rows[last], rows[last + 1 :]):
        return _one_short(name, rows[last], rows[last + 1 :])
    elif score.seen and not score.as_names and 2 * score.as_data > rows[last].filled > 1:
        raise InputError(
            f"{name} has no header: line {rows[last].line.number} is like the rows below it "
            f"({listed(rows[last].cells, 4)}). Add a line with the names of the columns."
        )
    while last + 2 < min(len(rows), HEADER_SEARCH_ROWS) and _goes_on(name, rows[last:]):
        last += 1
    first = last
    while first and _stands_over(rows[first - 1], rows[first]):
        first -= 1
    if first == last:
        return Header.of(rows[last])
    names = _combined(rows[first], rows[first + 1])
    return Header(rows[first : last + 1], names, rows[last].width)


def _could_name(above: Row, row: Row) -> bool:
    """Though it is shorter: the last columns have no name, or the first has no cell."""
    is_one_short = above.width == row.width - 1 == len(above.cells)
    return is_one_short or (above.width == row.width and above.filled >= min(2, row.filled - 1))


def _lacks_a_cell(header: Row, body: Sequence[Row]) -> bool:
    wider = [row for row in body if row.width == header.width + 1]
    return 2 * len(wider) > len(body) and any(row.cell(header.width) for row in wider)


def _one_short(name: str, header: Row, body: Sequence[Row]) -> Header:
    def is_unique(column: int) -> bool:
        return len({row.cell(column) for row in body}) == len(body)

    names_the_first = ID_NAME.fullmatch(header.cells[0]) or header.cells[0].lower() == "name"
    if not is_unique(0) or (names_the_first and not is_unique(1)):
        raise InputError(
            f"The header of {name}, line {header.line.number}, has one cell less than its rows. "
            "Add the missing name."
        )
    return Header([header], ["", *header.cells], header.width + 1, shift=1)


def _goes_on(name: str, rows: Sequence[Row]) -> bool:
    """Whether the second row belongs to the header too. That takes less if the first is odd."""
    upper, lower, *below = rows
    score = HeaderScore.of(lower, below)
    has_gaps = not _is_complete(upper, lower, start=1)
    if has_gaps and (score.as_names, score.as_data) == (1, 0):
        raise _unclear(name, upper, lower)
    if has_gaps or not _stands_over(upper, lower):
        return score.is_header and score.as_names > 1
    enough = score.as_names >= min(3, len(upper.cells)) > 1
    return enough and len(below) >= MIN_COMPARED_ROWS and score.unlike > 0 and not score.as_data


def _stands_over(upper: Row, lower: Row) -> bool:
    """Unlike a title or a comment."""
    fits = upper.width == lower.width and upper.touches(lower)
    return fits and upper.filled > 1 and not _is_comment(upper)


def _is_comment(row: Row) -> bool:
    return row.cells[0].startswith("# ")


def _is_complete(row: Row, other: Row, start: int = 0) -> bool:
    """Whether it has a name of its own for each column that either row uses."""
    columns = range(start, max(len(row.cells), len(other.cells)))
    names = [row.cell(at) for at in columns if row.cell(at) or other.cell(at)]
    return all(names) and len(set(names)) == len(names)


def _combined(upper: Row, lower: Row) -> list[str]:
    """An upper cell spans the empty ones after it, as a survey's question does its options."""
    if _is_complete(upper, lower):
        return upper.cells
    columns = range(max(len(upper.cells), len(lower.cells)))
    if _is_complete(lower, upper, start=1):
        return [lower.cell(at) or upper.cell(at) for at in columns]
    spanning: list[str] = []
    for at in columns:
        spanning.append(upper.cell(at) or "".join(spanning[-1:]))
    spans = Counter(spanning)
    return [
        group if group and spans[group] == 1 else ": ".join(filter(None, [group, lower.cell(at)]))
        for at, group in enumerate(spanning)
    ]


def _unclear(name: str, upper: Row, lower: Row) -> InputError:
    return InputError(
        f"The header of {name} may be line {upper.line.number} ({listed(upper.cells, 4)}) or line "
        f"{lower.line.number} ({listed(lower.cells, 4)}). Name its first column with --columns."
    )
