"""DBpedia's redirects: a page and all that lead to it are a group."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter

from synograph.core.errors import InputError
from synograph.core.facts import display_name
from synograph.ingest.blocks import Line
from synograph.text.lexicon import Lexicon
from synograph.text.packed import PackedGroups

_REDIRECT = re.compile(r"<([^>]+)>\s+<[^>]*[Rr]edirect[^>]*>\s+<([^>]+)>")
_ESCAPE = re.compile(r"\\u((?![dD][89a-fA-F])[0-9a-fA-F]{4})|\\U(000[1-9a-fA-F][0-9a-fA-F]{4})")


def read_redirects(name: str, lines: Iterable[Line]) -> Lexicon:
    found = filter(None, (_REDIRECT.match(line.text) for line in lines))
    named = ((_name(redirect[2]), _name(redirect[1])) for redirect in found)
    pairs = (pair for pair in named if all(pair))
    try:
        with closing(sqlite3.connect("")) as disk:  # a temporary file, in which it sorts
            disk.execute("CREATE TABLE redirects (target TEXT, source TEXT)")
            disk.executemany("INSERT INTO redirects VALUES (?, ?)", pairs)
            ordered = disk.execute("SELECT * FROM redirects WHERE target <> source ORDER BY 1, 2")
            return Lexicon("redirects", PackedGroups(_groups(ordered)))
    except sqlite3.OperationalError as error:
        raise InputError(f"Cannot sort {name}: {error}. Make room, or set TMPDIR.") from error


def _groups(ordered: Iterable[tuple[str, str]]) -> Iterator[list[str]]:
    for target, pairs in groupby(ordered, itemgetter(0)):
        yield [target, *dict.fromkeys(source for _, source in pairs)]


def _name(iri: str) -> str:
    """Older releases escape all that is not ASCII."""
    if "\\" in iri:
        iri = _ESCAPE.sub(lambda code: chr(int(code[1] or code[2], 16)), iri)
    return display_name(iri)
