"""Tell a lexicon's format from its content, and read it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path

from more_itertools import spy

from synograph.core.errors import InputError
from synograph.core.files import EncodingError, not_utf8
from synograph.ingest.blocks import Line, read_blocks
from synograph.ingest.lexicons.redirects import read_redirects
from synograph.ingest.lexicons.rules import Rule, lexicon_of
from synograph.ingest.lexicons.solr import PROLOG, has_solr_marks, prolog_rules, solr_rules
from synograph.ingest.lexicons.tables import has_header, json_rules, table_rules
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.named import good_rows, read_rows
from synograph.ingest.tables.rows import split_rows
from synograph.ingest.tables.separators import find_separator
from synograph.text.lexicon import Kind, Lexicon

LINES_INSPECTED = 50
MAX_LINE_LENGTH = 100_000

_CILIN = re.compile(r"[A-L][a-z]\d\d[A-Z]\d\d([=#@])\s*(.*)")
_TRIPLE = re.compile(r"<[^>]+>\s+<[^>]+>\s")
_QUOTED = re.compile(r'"[^"]*"')
_QUOTED_CELL = re.compile(r'(^|,) *"')
_JSON = re.compile(r'[\[{]\s*([\[{"]|$)')
_OTHER_SYNTAX = re.compile(r"@prefix\s|<[?!\w][^>]*>|---$|[^,\t]+: *\[")


def checked_lexicons(paths: Iterable[str | PathLike[str]]) -> list[str]:
    """Read them now, so that a bad one fails the build before it has loaded anything."""
    absolute = [Path(path).expanduser().absolute() for path in paths]
    for path in absolute:
        current_lexicon(path)
    return list(map(str, absolute))


def current_lexicon(path: Path) -> Lexicon:
    """Read again only when the file has changed."""
    if not path.is_file():
        raise InputError(f"There is no lexicon file {path}.")
    return _read_version(path, path.stat().st_mtime_ns, path.stat().st_size)


@lru_cache(maxsize=8)
def _read_version(path: Path, *version: int) -> Lexicon:
    return read_lexicon(path)


def read_lexicon(path: Path) -> Lexicon:
    if not path.exists():
        raise InputError(f"There is no lexicon file {path}.")
    try:
        lexicon = _read(SourceFile(str(path), path, path.name), "utf-8")
    except EncodingError:
        with suppress(InputError):  # Cilin is published in GB18030
            if (lexicon := _read(SourceFile(str(path), path), "gb18030")).kind == "cilin":
                return lexicon
        raise not_utf8(path) from None
    if not (lexicon.groups or lexicon.ambiguous):
        raise InputError(
            f"The lexicon {path} holds no synonyms. It should be a Solr synonym file, "
            "a table, Cilin, or DBpedia's redirects."
        )
    if lexicon.exact and 2 * sum(map(_has_fragment, lexicon.groups)) > len(lexicon.groups):
        raise InputError(
            f"The lexicon {path} is in no format that can be read: its terms would be fragments, "
            f"such as {lexicon.groups[0][0]!r}. Save it as a table or as Solr's rules."
        )
    return lexicon


def _read(source: SourceFile, encoding: str) -> Lexicon:
    if source.binary_format:
        rows = [row.cells for row in read_rows(source.path)]
        return lexicon_of("table", table_rules(source.name, rows))
    with closing(read_blocks(source, encoding)) as blocks:
        lines = (line for block in blocks for line in block.numbered_lines())
        head, rest = spy(_with_content(source.name, lines), LINES_INSPECTED)
        if _mostly(_TRIPLE, head):
            return read_redirects(source.name, rest)
        return lexicon_of(*_parse(source.name, head, rest))


def _with_content(name: str, lines: Iterable[Line]) -> Iterator[Line]:
    for number, text in lines:
        if len(text) > MAX_LINE_LENGTH:
            raise InputError(f"{name}, line {number}: longer than {MAX_LINE_LENGTH:,} characters.")
        if "\0" in text:
            raise EncodingError(f"{name} is not text.")
        if text.strip(" \t,;|") and not text.lstrip().startswith("#"):
            yield Line(number, text.strip(" "))


def _mostly(pattern: re.Pattern[str], head: Sequence[Line]) -> bool:
    return 2 * sum(bool(pattern.match(line.text)) for line in head) >= len(head)


def _parse(name: str, head: Sequence[Line], lines: Iterable[Line]) -> tuple[Kind, Iterable[Rule]]:
    if _mostly(_CILIN, head):
        # Only "=" lines are synonyms; the words of a "#" line are merely related.
        entries = filter(None, (_CILIN.match(line.text) for line in lines))
        return "cilin", (Rule(entry[2].split()) for entry in entries if entry[1] == "=")
    if _mostly(PROLOG, head):
        return "solr", prolog_rules(name, lines)
    if _JSON.match(head[0].text):
        return "table", json_rules(name, lines)
    if _OTHER_SYNTAX.match(head[0].text):
        raise InputError(
            f"The lexicon {name} looks like XML, Turtle or YAML, which are not read. "
            "Save it as a table or as Solr's rules."
        )
    return _table_or_solr(name, list(lines))


def _table_or_solr(name: str, lines: Sequence[Line]) -> tuple[Kind, Iterable[Rule]]:
    """The whole file decides: a Solr file may begin with any number of plain pairs."""
    if any(has_solr_marks(_QUOTED.sub("", text)) for _, text in lines if not _is_tabbed(text)):
        return "solr", solr_rules(name, lines)
    plain = [Line(number, text.replace("，", ",")) for number, text in lines]
    separator = find_separator(name, plain, may_be_one_column=False)
    found = split_rows(plain if separator == "," else lines, separator)
    rows = [row.cells for row in good_rows(name, found) if row.filled > 1]
    may_be_solr = separator == "," and not any(
        map(_QUOTED_CELL.search, (text for _, text in plain))
    )
    if may_be_solr and rows and not has_header(name, rows[0]) and not _is_rectangle(rows, lines):
        return "solr", solr_rules(name, lines)
    return "table", table_rules(name, rows)


def _is_tabbed(text: str) -> bool:
    """Whether a tab parts two terms, and does not only pad an arrow or a comma."""
    return "\t" in re.sub(r"\s+=>\s+|,\s+", "", text.strip())


def _is_rectangle(rows: Sequence[Sequence[str]], lines: Sequence[Line]) -> bool:
    """Pairs, or rows of one length as a program saves them, with no space after a comma."""
    lengths = set(map(len, rows))
    return lengths == {2} or (len(lengths) == 1 and not any(", " in text for _, text in lines))


def _has_fragment(group: Sequence[str]) -> bool:
    """Whether a term opens a bracket that it does not close, or the reverse. A smiley may."""
    return any(
        term.count(opening) != term.count(closing)
        for term in group
        if sum(map(str.isalnum, term)) > 1
        for opening, closing in ("()", "[]", "{}")
    )
