"""Choose a file's reader, by its name or its start."""

import re
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

from more_itertools import side_effect
from pyoxigraph import RdfFormat

from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.ingest.blocks import TOO_LONG, Block, whole_lines
from synograph.ingest.options import ReadOptions, format_named
from synograph.ingest.prefilter import Prefilter
from synograph.ingest.rdf import TURTLE_DIRECTIVE, LineParser, read_document
from synograph.ingest.results import ParseResult
from synograph.ingest.sources import SourceFile
from synograph.ingest.tables.facts import table_facts
from synograph.ingest.tables.table import open_table

R = TypeVar("R")

Spread = Callable[[Callable[[Block], Any], Iterable[Block]], Iterator[Any]]  # like `map`

DOCUMENTS = {
    "trig": RdfFormat.TRIG,
    "n3": RdfFormat.TURTLE,  # the data in N3 files is Turtle; its rules and formulas are no facts
    "rdf": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
BEGINNINGS = {
    "rdf": re.compile(r"\A\s*<(\?xml|!DOCTYPE|!--|rdf:RDF)"),
    "jsonld": re.compile(r'\A\s*(\[\s*)?\{\s*"'),
    "ttl": TURTLE_DIRECTIVE,
    "nq": re.compile(r"^[ \t]*(<[^<>\s]*:[^<>\s]*>|_:\S+)\s*(<|a\s)|\A(?>(\s*#.*)*)\s*\Z", re.M),
}
SNIFFED_CHARACTERS = 20_000


def sniff(text: str) -> str:
    return next((format for format, start in BEGINNINGS.items() if start.search(text)), "table")


def parse_blocks(
    blocks: Iterator[Block], source: SourceFile, options: ReadOptions, progress: Progress
) -> Iterator[ParseResult]:
    return read_and_finish(blocks, source, options, progress, lambda found: found, map)


def read_and_finish(
    blocks: Iterator[Block],
    source: SourceFile,
    options: ReadOptions,
    progress: Progress,
    finish: Callable[[ParseResult], R],
    spread: Spread,
) -> Iterator[R]:
    """Blocks of lines are parsed and finished by `spread`. Tables and documents are read here."""
    format, named = "table", format_named(options.format or source.suffix)
    if not source.binary_format:
        if not (first := next(blocks, None)):  # `spy` would keep dozens of blocks alive
            return
        blocks, format = chain([first], blocks), named or sniff(first.text[:SNIFFED_CHARACTERS])
    if format == "table":
        table = open_table(blocks, source, options, progress)
        yield from map(finish, table_facts(table, options, progress))
    elif format in DOCUMENTS:
        yield from map(finish, read_document(blocks, source, DOCUMENTS[format], options.strict))
    else:
        quads, or_turtle = format == "nq", format == "ttl" or not named
        prefilter = Prefilter.of(options, quads=quads)
        parser = LineParser(source, quads, or_turtle, options.strict, prefilter)
        if turtle := (yield from _lines(blocks, parser, finish, spread)):
            yield from map(finish, read_document(turtle, source, RdfFormat.TURTLE, options.strict))


def _lines(
    blocks: Iterator[Block], parser: LineParser, finish: Callable[[ParseResult], R], spread: Spread
) -> Generator[R, None, Iterator[Block] | None]:
    """Returns the rest of the blocks, if one proves to be Turtle."""
    pending: deque[Block] = deque()

    def send(block: Block) -> None:
        pending.append(block)
        if "_:" in block.text:
            _ = parser.source.digest  # now it travels with the task: a worker has no file

    def answered() -> Iterator[Block]:
        while pending:
            yield pending.popleft()

    task, sent = partial(_finished, parser, finish), side_effect(send, whole_lines(blocks))
    # The first is parsed here, since nearly all Turtle shows in it.
    results = chain(map(task, islice(sent, 1)), spread(task, sent))
    for result, block in zip(results, answered(), strict=False):
        if result is None:
            if cut := next((each for each in [block, *pending][:-1] if not each.ends_a_line), None):
                line = cut.first_line + cut.line_ends
                raise InputError(f"{parser.source.name}, line {line}: The line is {TOO_LONG}.")
            return chain([block], pending, blocks)
        yield result
    return None


def _finished(parser: LineParser, finish: Callable[[ParseResult], R], block: Block) -> R | None:
    found = parser(block)
    return None if found is None else finish(found)
