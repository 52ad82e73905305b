"""Write RDF back with other values, and all else as it was."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from io import StringIO, TextIOWrapper
from itertools import chain, islice
from tempfile import TemporaryFile

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, serialize

from synograph.core.facts import Fact
from synograph.core.progress import SILENT
from synograph.ingest.blocks import Block
from synograph.ingest.formats import DOCUMENTS, parse_blocks
from synograph.ingest.rdf import fact_of, parse_document, validated
from synograph.normalize.writers.files import Files
from synograph.normalize.writers.writer import Replacements, Written

# The object of a line that is known to be valid: an IRI, or a literal without its tag or type.
_OBJECT = re.compile(r'\s*(?:<[^>]*>|_:[^\s<]+)\s*<[^>]*>\s*(<[^>]*>|"(?>(?:[^"\\]++|\\.)*)")')

Replace = Callable[[Fact], Sequence[str]]  # gives no text if the fact stays


class RdfWriter:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._has_lines = True  # only reading all of a .ttl file tells lines from a document
        self._unreadable = 0
        self.properties: dict[str, None] = {}

    def values(self, wanted: Callable[[str], bool]) -> Counter[Fact]:
        files, values = self._files, Counter[Fact]()
        blocks = files.blocks("Reading")
        for facts, lines, rejects, *_ in parse_blocks(blocks, files.source, files.options, SILENT):
            self._has_lines &= None not in lines
            self._unreadable += len(rejects)
            self.properties |= dict.fromkeys(fact.property for fact in facts)
            values.update(_value(fact) for fact in facts if wanted(fact.property))
        return Counter({value: n for value, n in values.items() if not _is_blank_node(value)})

    def write(self, replacements: Replacements, beside: Collection[str] = ()) -> Written:
        files, replaced = self._files, Counter[Fact]()

        def new(fact: Fact) -> Sequence[str]:
            if texts := replacements.get(value := _value(fact), ()):
                replaced[value] += 1
            return texts

        blocks, lost = files.blocks("Rewriting"), files.lost_encoding
        files.target.write("\ufeff" if files.has_byte_order_mark else "")
        if self._has_lines:
            files.target.writelines(self._lines(block, new) for block in blocks)
        elif replacements or lost:  # RDF/XML declares its encoding, and so cannot just be copied
            files.target.writelines(self._document(blocks, new))
            lost.append("its comments and layout")
        else:
            files.target.writelines(block.text for block in blocks)
        return Written(replaced, self._unreadable, lost)

    def _lines(self, block: Block, new: Replace) -> str:
        lines = StringIO(block.text, newline="").readlines()
        options = replace(self._files.options, format=self._files.format)
        for facts, numbers, *_ in parse_blocks(iter([block]), self._files.source, options, SILENT):
            for fact, number in zip(facts, numbers, strict=True):
                if number and (texts := new(fact)):
                    at = number - block.first_line
                    lines[at] = _line_for_each(texts, lines[at], fact.is_iri)
        return "".join(lines)

    def _document(self, blocks: Iterator[Block], new: Replace) -> Iterator[str]:
        """Keeps the statements, their order and the first prefixes."""
        source, syntax = self._files.source, DOCUMENTS.get(self._files.format, RdfFormat.TURTLE)

        def replaced(quad: Quad) -> list[Quad]:
            try:
                fact = fact_of(validated(quad), source.blank_node)
            except SyntaxError:
                return [quad]
            return [_with_object(quad, lexical) for lexical in new(fact)] or [quad]

        with TemporaryFile() as after:
            parser = parse_document((block.text.encode() for block in blocks), source, syntax)
            first = list(islice(parser, 1))  # now the parser has passed the prefixes
            quads = chain.from_iterable(map(replaced, chain(first, parser)))
            serialize(quads, after, syntax, prefixes=parser.prefixes)
            after.seek(0)
            with TextIOWrapper(after, "utf-8", newline="") as text:
                yield from text


def _value(fact: Fact) -> Fact:
    return Fact("", *fact[1:])


def _is_blank_node(fact: Fact) -> bool:
    return fact.is_iri and fact.lexical.startswith("_:")


def _line_for_each(texts: Sequence[str], line: str, is_iri: bool) -> str:
    statement = line.rstrip("\r\n")
    ending, found = line[len(statement) :], _OBJECT.match(statement)
    assert found
    before, after = statement[: found.start(1)], statement[found.end(1) :]
    terms = (NamedNode(text) if is_iri else Literal(text) for text in texts)
    return (ending or "\n").join(f"{before}{term}{after}" for term in terms) + ending


def _with_object(quad: Quad, lexical: str) -> Quad:
    old = quad.object
    term: Literal | NamedNode
    if not isinstance(old, Literal):
        term = NamedNode(lexical)
    elif old.language is not None:
        term = Literal(lexical, language=old.language or None, direction=old.direction)
    else:
        term = Literal(lexical, datatype=old.datatype)
    return Quad(quad.subject, quad.predicate, term, quad.graph_name)
