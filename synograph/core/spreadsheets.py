"""CSV that is safe to open in a spreadsheet, and its texts when they come back."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

# A spreadsheet that is set to another separator also starts a cell after a semicolon, a tab or a
# line break, whatever the quotes say.
_BEFORE_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*+["\x00]*+ *+[-=+@－＝＋＠])""")
_GUARD = re.compile(r"""(?:^|(?<=[;\t\r\n]))'(?=[\s"\x00]*[-=+@－＝＋＠])""")


def write_for_spreadsheet(rows: Iterable[Iterable[object]], file: TextIO) -> None:
    """An apostrophe keeps a cell from being taken for a formula."""
    file.write("\ufeff")  # without it, Excel does not take the file for UTF-8
    csv.writer(file).writerows([_BEFORE_FORMULA.sub("'", str(c)) for c in row] for row in rows)


def plain_cell(text: str) -> str:
    """What survives the writing, a spreadsheet and the reader."""
    return _GUARD.sub("", text.strip()).strip().replace("\r\n", "\n")
