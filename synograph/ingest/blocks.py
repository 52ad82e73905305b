"""A file's text, decompressed and decoded, in blocks that end where a line does."""

import os
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from io import TextIOWrapper
from itertools import accumulate
from typing import IO, NamedTuple

from xopen import xopen

from synograph.core.errors import InputError
from synograph.core.files import EncodingError, open_unnamed
from synograph.core.progress import Advance
from synograph.ingest.sources import SourceFile

MAX_LINE = 4_000_000  # characters, also of one value
MAX_DEPTH = 200

TOO_LONG = f"longer than {MAX_LINE:,} characters"
TOO_DEEP = f"nested more than {MAX_DEPTH} deep"

# Strings, IRIs, comments and escapes are matched only to step over the brackets in them.
_BRACKETS = re.compile(
    r'''"""(?>(?:[^"\\]++|\\.|"(?!""))*)"""|"(?>(?:[^"\\\n]++|\\.)*)"?'''
    r"""|'''(?>(?:[^'\\]++|\\.|'(?!''))*)'''|'(?>(?:[^'\\\n]++|\\.)*)'?"""
    r"|<[^<>\s]*+>|#.*|\\."
    r"|([\[({])|([\])}])"
)
_TAGS = re.compile(r"(<)[^/!?][^<>]*+(?<!/)>|(</)")
_MULTIPLYING_ENTITY = re.compile(r"<!ENTITY[^>&]*+&[^#][^>&]*+&")

BLOCK = 1_000_000  # characters
WRONG_FORMATS = {
    rb"(?is)[^\w<]*(<\?xml.*?>\s*)?(?>(<!--.*?-->\s*)*)<(!doctype html|html|head|body)[\s>]": (
        "is an HTML page, not a dump: probably the error page of a download that failed"
    ),
    rb"(?s)PK\x03\x04.*vnd.oasis.opendocument": "is an OpenDocument. Save it as .xlsx or CSV",
    rb"PK\x03\x04": "is a zip archive, or a workbook that is damaged or packed. Unpack it",
    rb"\xd0\xcf\x11\xe0": "is an .xls workbook, or one with a password. Save it as plain .xlsx",
    rb"PAR1[\x00-\x08\x0e-\x1f]": "is Parquet that is packed once more. Unpack it",
    rb"(?s).{257}ustar[\x00 ]": "is a tar archive. Unpack it, and name the folder",
}


def too_deep(text: str, *, xml: bool = False) -> bool:
    """The parser takes quadratic time over deep JSON and XML, and crashes on deep triple terms."""
    if xml and _MULTIPLYING_ENTITY.search(text):
        return True
    tokens = (_TAGS if xml else _BRACKETS).findall(text)
    steps = (1 if opens else -1 for opens, closes in tokens if opens or closes)
    depths = accumulate(steps, lambda depth, step: max(depth + step, 0), initial=0)
    return any(depth > MAX_DEPTH for depth in depths)


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Block:
    text: str  # with line ends as written
    first_line: int

    @property
    def ends_a_line(self) -> bool:
        return self.text.endswith(("\n", "\r"))

    @property
    def line_ends(self) -> int:
        text = self.text
        return text.count("\n") + (text.count("\r") - text.count("\r\n") if "\r" in text else 0)

    @cached_property
    def lines(self) -> list[str]:
        """Not `splitlines`, which also splits at characters that a literal may hold."""
        return self.with_line_feeds().split("\n")[:-1]

    def with_line_feeds(self) -> str:
        """The text with a line feed, and nothing else, at the end of every line."""
        text = self.text
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return text if text.endswith("\n") else f"{text}\n"

    def numbered_lines(self) -> Iterator[Line]:
        return map(Line._make, enumerate(self.lines, self.first_line))


def read_blocks(
    source: SourceFile, encoding: str = "utf-8", advance: Advance = lambda amount: None
) -> Generator[Block, None, None]:
    """Only a line that is over the limit spans blocks. `advance` is told of bytes on disk."""
    try:
        with (
            open_unnamed(source.path) as raw,
            xopen(raw, "rb", threads=0) as plain,
            ThreadPoolExecutor(1) as ahead,  # decompression leaves the interpreter free
        ):
            start = plain.peek(1024)[:1024]  # type: ignore[attr-defined]
            _check_content(source, raw, start)
            if encoding == "utf-8" and start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
                encoding = "utf-16"  # what Excel calls Unicode text
            file = TextIOWrapper(plain, encoding, newline="")
            first_line, position = 1, 0
            text = _read(file).removeprefix("\ufeff")
            while text:
                if raw.seekable():
                    advance(raw.tell() - position)
                    position = raw.tell()
                following = ahead.submit(_read, file)
                block = Block(text, first_line)
                yield block
                first_line += block.line_ends
                text = following.result()
            if raw.read(1):  # bz2 and xz end quietly at a stream whose start is damaged
                raise EOFError("it goes on after its last intact stream")
    except UnicodeError as error:
        raise EncodingError(
            f"{source.name} is not {encoding} text{_where(error)}. "
            "Name its encoding with --encoding, as in gb18030, cp1252 or utf-16."
        ) from None
    except InputError:
        raise
    except Exception as error:  # each of xopen's decompressors has errors of its own
        raise InputError(f"{source.name} is truncated or damaged: {error}.") from error


def whole_lines(blocks: Iterator[Block]) -> Iterator[Block]:
    """Drop the rest of each line that spans blocks. Its start is enough to reject it."""
    within_line = False
    for block in blocks:
        if not within_line:
            yield block
        elif rest := block.lines[1:]:
            yield Block("\n".join(rest) + "\n", block.first_line + 1)
        within_line = not block.ends_a_line


def _read(file: IO[str]) -> str:
    return file.read(BLOCK) + file.readline(MAX_LINE + 2)


def _check_content(source: SourceFile, raw: IO[bytes], start: bytes) -> None:
    if source.is_named_archive and not os.fstat(raw.fileno()).st_size:
        raise EOFError("it has no bytes")
    for signature, complaint in WRONG_FORMATS.items():
        if re.match(signature, start):
            raise InputError(f"{source.name} {complaint}.")


def _where(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return ""
    return f" at {error.object[max(error.start - 30, 0) : error.end + 10]!r}"
