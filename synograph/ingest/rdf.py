"""RDF, as lines or as a document.

With one statement to a line, a bad line costs that line only. The parser cannot be trusted to go on
after an error: it may lose good lines, or yield half of a bad one. So a block is taken whole or not
at all, and one that fails is redone line by line. In a document, an error of syntax ends the load.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import RawIOBase
from itertools import chain, repeat
from typing import IO, Any, cast
from xml.parsers import expat

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, QuadParser, RdfFormat, parse

from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.ingest.blocks import (
    BLOCK,
    MAX_LINE,
    TOO_DEEP,
    TOO_LONG,
    Block,
    Line,
    too_deep,
)
from synograph.ingest.prefilter import Prefilter
from synograph.ingest.results import Parsed, ParseResult, Reject, in_batches
from synograph.ingest.sources import SourceFile

TURTLE_DIRECTIVE = re.compile(r"(?:^|\r)[ \t]*(?:@prefix|@base|(?i:prefix|base))\s[^<\n]*<", re.M)

# The parser labels a node that has no label with 128 random bits.
RANDOM_LABEL = re.compile(r"[0-9a-f]{20,32}")

_DECLARED_ENCODING = re.compile(rb"""^(<\?xml[^>]*?)\s+encoding\s*=\s*["'][^"']*["']""")

XSD_STRING = "http://www.w3.org/2001/XMLSchema#string"
# DBpedia gives this type to some literals without a tag, which RDF does not allow.
LANG_STRING = "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString"
_LAST_ON_LINE = r'(?=[^"\r\n]*+(?!"))'
_UNTAGGED = re.compile(rf'"\^\^<{re.escape(LANG_STRING)}>{_LAST_ON_LINE}')


@dataclass(frozen=True)
class LineParser:
    """DBpedia's .ttl files are lines. With `or_turtle`, a file is so until it proves to be more."""

    source: SourceFile
    quads: bool
    or_turtle: bool
    strict: bool
    prefilter: Prefilter | None

    def __call__(self, block: Block) -> ParseResult | None:
        """None if the block is Turtle."""
        parsed = self._parse(block)
        return None if self.or_turtle and _is_turtle(block, parsed) else parsed

    def _parse(self, block: Block) -> ParseResult:
        if len(block.text) > MAX_LINE:
            return self._one_by_one(block.numbered_lines())
        if not self.prefilter:
            numbers = range(block.first_line, block.first_line + len(block.lines))
            return self._at_once(block.text, numbers) or self._one_by_one(block.numbered_lines())
        lines, passed_over = self.prefilter(block)
        text = "".join(f"{line.text}\n" for line in lines)
        found = self._at_once(text, [line.number for line in lines]) or self._one_by_one(lines)
        return found._replace(passed_over=passed_over)

    def _at_once(self, text: str, numbers: Sequence[int]) -> ParseResult | None:
        with suppress(SyntaxError):
            if len(facts := self._facts_in(text)) == len(numbers):
                return ParseResult(facts, numbers, [])
        return None

    def _one_by_one(self, lines: Iterable[Line]) -> ParseResult:
        return ParseResult.of(
            found for line in lines for found in _parse_line(line, self._facts_in)
        )

    def _facts_in(self, text: str) -> list[Fact]:
        if "<<(" in text and too_deep(text):
            raise SyntaxError(f"The line is {TOO_DEEP}")
        if not self.strict and LANG_STRING in text:
            text = _UNTAGGED.sub('"', text)
        quads = parse(text, RdfFormat.N_QUADS if self.quads else RdfFormat.N_TRIPLES)
        return list(map(fact_of, quads, repeat(self.source.blank_node)))


def _parse_line(line: Line, facts_in: Callable[[str], list[Fact]]) -> list[Parsed]:
    if len(line.text) > MAX_LINE:
        return [Reject(line.number, f"The line is {TOO_LONG}", line.text)]
    try:
        return [(fact, line.number) for fact in facts_in(line.text)]
    except SyntaxError as error:
        return [Reject(line.number, reason_of(error), line.text)]


def _is_turtle(block: Block, as_lines: ParseResult) -> bool:
    if not as_lines.rejects:
        return False
    if TURTLE_DIRECTIVE.search(block.text):
        return True
    if max(map(len, block.lines)) > MAX_LINE or too_deep(block.text):
        return False
    try:
        # Among good lines, a relative IRI is taken for a bad line and not for Turtle.
        base = None if as_lines.facts or as_lines.passed_over else "file:///"
        for quad in parse(block.text, RdfFormat.TURTLE, base_iri=base):
            fact_of(quad, str)
    except SyntaxError as error:
        # The block's end may have cut a statement, but one bad last line is no sign of that.
        at_cut = len(block.text) >= BLOCK and (error.lineno or 0) >= len(block.lines)
        return at_cut and len(as_lines.rejects) > 2
    return True


def read_document(
    blocks: Iterator[Block], source: SourceFile, syntax: RdfFormat, strict: bool
) -> Iterator[ParseResult]:
    return in_batches(_statements(blocks, source, syntax, strict))


def parse_document(
    pieces: Iterator[bytes], source: SourceFile, syntax: RdfFormat, strict: bool = False
) -> QuadParser:
    """The terms of a lenient parser need `validated`."""
    lenient = _is_lenient(syntax, strict)
    joined = _Joined(whole_xml(pieces) if syntax == RdfFormat.RDF_XML else pieces)
    return parse(cast(IO[bytes], joined), syntax, base_iri=source.base_iri, lenient=lenient)


def _is_lenient(syntax: RdfFormat, strict: bool) -> bool:
    """A strict parser stops at a bad term, but in JSON-LD drops it without a word."""
    return not strict or syntax == RdfFormat.JSON_LD


def _statements(
    blocks: Iterator[Block], source: SourceFile, syntax: RdfFormat, strict: bool
) -> Iterator[Parsed]:
    numbers: dict[str, int] = {}

    def blank_node(label: str) -> str:
        if RANDOM_LABEL.fullmatch(label):
            label = f"#{numbers.setdefault(label, len(numbers))}"
        return source.blank_node(label)

    def encoded(block: Block) -> bytes:
        if too_deep(block.text, xml=syntax == RdfFormat.RDF_XML):
            raise InputError(f"{source.name} is {TOO_DEEP}, or has entities that multiply.")
        return block.text.encode()

    first = next(blocks)
    pieces = map(encoded, chain([first], blocks))
    try:
        for quad in parse_document(pieces, source, syntax, strict):
            try:
                yield (
                    fact_of(validated(quad) if _is_lenient(syntax, strict) else quad, blank_node),
                    None,
                )
            except SyntaxError as error:
                yield Reject(None, error.msg, str(quad))
    except SyntaxError as error:
        place = f", line {first.first_line + error.lineno - 1}" if error.lineno else ""
        raise InputError(
            f"{source.name}{place}: not valid {syntax.name}: {reason_of(error)}."
        ) from None
    except MemoryError:  # the parser's word for a full buffer
        raise InputError(f"{source.name} has a value that is {TOO_LONG}.") from None


class _Joined(RawIOBase):
    """Pieces of bytes as one file."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._rest = memoryview(b"")

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._pieces, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def whole_xml(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The pieces are UTF-8 now, whatever they declare. The parser takes a cut file for whole."""
    checker = expat.ParserCreate()
    for index, piece in enumerate(pieces):
        undeclared = piece if index else _DECLARED_ENCODING.sub(rb"\1", piece)
        _check(checker, undeclared, last=False)
        yield undeclared
    _check(checker, b"", last=True)


def _check(checker: expat.XMLParserType, piece: bytes, *, last: bool) -> None:
    try:
        checker.Parse(piece, last)
    except expat.ExpatError as error:
        reason = "it is cut short" if last else expat.ErrorString(error.code)
        raise SyntaxError(reason, (None, error.lineno, None, None)) from None


def fact_of(quad: Quad, blank: Callable[[str], str]) -> Fact:
    """`blank` names a blank node, given its label. The graph's name is ignored."""
    subject, property, value = _name(quad.subject, blank), quad.predicate.value, quad.object
    if not isinstance(value, Literal):
        return Fact(subject, property, _name(value, blank), True)
    if language := value.language:
        return Fact(subject, property, value.value, False, language)
    datatype = value.datatype.value
    is_plain = datatype in (XSD_STRING, LANG_STRING)
    return Fact(subject, property, value.value, datatype="" if is_plain else datatype)


def validated(quad: Quad) -> Quad:
    """Do the checks that a lenient parser leaves out."""
    subject, property, value = quad.subject, quad.predicate, quad.object
    try:
        if isinstance(value, Literal) and value.language is not None:
            value = Literal(value.value, language=value.language or None)  # xml:lang="" is none
        for term in (subject, property, value.datatype if isinstance(value, Literal) else value):
            if isinstance(term, NamedNode):
                NamedNode(term.value)
    except ValueError as error:
        raise SyntaxError(str(error)) from None
    return Quad(subject, property, value)


def _name(term: object, blank: Callable[[str], str]) -> str:
    if isinstance(term, NamedNode):
        return term.value
    if isinstance(term, BlankNode):
        return blank(term.value)
    raise SyntaxError("Triple terms are not supported")


def reason_of(error: SyntaxError) -> str:
    """Without the place, which the parser counts from where it was started."""
    return re.sub(r"^Parser error (at|between) line [^:]*: ", "", error.msg)[:300]
