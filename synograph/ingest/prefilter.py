"""Tell, without parsing them, the lines that --only cannot want.

A line is passed over only if it is plainly one whole statement, and no chosen name is in it.
Whatever could hide a name or be Turtle goes to the parser.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow
from pyarrow import compute

from synograph.core.facts import RDFS_LABEL, local_name
from synograph.ingest.blocks import Block, Line
from synograph.ingest.options import ReadOptions

# These are for RE2, which takes a few nanoseconds for a byte.
_IRI = r"<[a-z]+:[^<> ]*>"
_NODE = rf"(?:{_IRI}|_:[\w-]+)"
_LITERAL = rf'"(?:[^"\\]|\\.)*"(?:@[\w-]+|\^\^{_IRI})?'
_TRIPLE = rf"^{_NODE} <[a-z]+:[^<> %\\]*> (?:{_NODE}|{_LITERAL})"
_LABEL_OF_ESCAPED = rf"^<[^>]*[%\\][^>]*> <{RDFS_LABEL}>"


@dataclass(frozen=True)
class Prefilter:
    plain: str
    named: str

    @classmethod
    def of(cls, options: ReadOptions, *, quads: bool) -> Self | None:
        """--strict promises that every line is checked."""
        if options.strict or not options.only:
            return None
        # Those of `skip` too, so that the load can tell whether any fact had them.
        names = "|".join(_escaped(local_name(name)) for name in (*options.only, *options.skip))
        graph = f"(?: {_NODE})?" if quads else ""
        return cls(rf"{_TRIPLE}{graph} ?\.\n$", rf"(?:{names})[/#]*>|{_LABEL_OF_ESCAPED}")

    def __call__(self, block: Block) -> tuple[list[Line], int]:
        """The lines that are left, and how many were passed over."""
        lines = _lines_of(block)
        plain, named = (compute.match_substring_regex(lines, p) for p in (self.plain, self.named))
        left = compute.indices_nonzero(compute.or_(compute.invert(plain), named))
        texts = zip(left.to_pylist(), lines.take(left).to_pylist(), strict=True)
        kept = [Line(block.first_line + index, text[:-1]) for index, text in texts]
        return kept, len(lines) - len(kept)


def _lines_of(block: Block) -> pyarrow.StringArray:
    """Each with its line end. A Python string for each would cost as much as all the matching."""
    data = block.with_line_feeds().encode()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
    offsets = np.insert(ends, 0, 0).astype(np.int32)
    return pyarrow.StringArray.from_buffers(len(ends), *map(pyarrow.py_buffer, (offsets, data)))


def _escaped(text: str) -> str:
    return "".join(rf"\x{{{ord(character):x}}}" for character in text)
