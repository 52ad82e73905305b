"""Write RDF back with other values, and all else as it was."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from io import StringIO, TextIOWrapper
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import TextIO

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse, serialize

from synograph.core.facts import Fact
from synograph.core.progress import SILENT, Progress
from synograph.ingest.blocks import Block, read_blocks
from synograph.ingest.formats import DOCUMENTS, SNIFFED_CHARACTERS, parse_blocks, sniff
from synograph.ingest.options import ReadOptions, format_named
from synograph.ingest.rdf import fact_of, parse_document, validated
from synograph.ingest.sources import SourceFile

# Gives the lexical forms or IRIs that take a value's place, or none if it stays.
Replace = Callable[[Fact], Sequence[str]]


def format_of(source: SourceFile, options: ReadOptions) -> str:
    if source.binary_format:
        return "table"
    with closing(read_blocks(source, options.encoding)) as blocks:
        start = next(blocks, Block("", 1)).text[:SNIFFED_CHARACTERS]
    return format_named(options.format or source.suffix) or sniff(start)


def blocks_of(
    source: SourceFile, options: ReadOptions, progress: Progress, doing: str
) -> Generator[Block, None, None]:
    title = f"{doing} {source.file_name or source.name}"
    with progress.task(title, source.path.stat().st_size) as advance:
        yield from read_blocks(source, options.encoding, advance)


class RdfWriter:
    def __init__(self, source: SourceFile, options: ReadOptions, progress: Progress) -> None:
        self._source, self._options, self._progress = source, options, progress
        self._has_lines = True
        self.unreadable = 0  # lines

    def facts(self) -> Iterator[Fact]:
        """Comes first: only reading all of a .ttl file tells whether it is lines or a document."""
        blocks = blocks_of(self._source, self._options, self._progress, "Reading")
        for facts, lines, rejects, _ in parse_blocks(blocks, self._source, self._options, SILENT):
            self._has_lines &= None not in lines
            self.unreadable += len(rejects)
            yield from facts

    def write(self, new: Replace, file: TextIO) -> None:
        source, format = self._source, format_of(self._source, self._options)
        blocks = blocks_of(source, self._options, self._progress, "Rewriting")
        if self._has_lines:
            options = replace(self._options, format=format)
            file.writelines(rewrite_lines(block, source, options, new) for block in blocks)
        else:
            syntax = DOCUMENTS.get(format, RdfFormat.TURTLE)
            file.writelines(rewrite_document(blocks, source, syntax, new))


def rewrite_lines(block: Block, source: SourceFile, options: ReadOptions, new: Replace) -> str:
    """A line whose value stays is copied, and so is one that cannot be read."""
    lines = StringIO(block.text, newline="").readlines()
    for facts, numbers, *_ in parse_blocks(iter([block]), source, options, SILENT):
        for fact, number in zip(facts, numbers, strict=True):
            if number and (lexicals := new(fact)):
                line = lines[number - block.first_line]
                ending = line[len(line.rstrip("\r\n")) :]
                quad = next(parse(line, RdfFormat.N_QUADS, lenient=True))
                statements = (f"{_with_object(quad, lexical)} ." for lexical in lexicals)
                lines[number - block.first_line] = (ending or "\n").join(statements) + ending
    return "".join(lines)


def rewrite_document(
    blocks: Iterator[Block], source: SourceFile, syntax: RdfFormat, new: Replace
) -> Iterator[str]:
    """Keeps the statements, their order and the first prefixes, but not comments or layout."""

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
