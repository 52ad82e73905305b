"""Read the files of a load, and account for every line."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from synograph.core.elements import PropertyGraph
from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.ingest.blocks import Block, read_blocks
from synograph.ingest.formats import Spread, parse_blocks, read_and_finish
from synograph.ingest.neo4j import graph_facts
from synograph.ingest.options import Filter, ReadOptions
from synograph.ingest.results import ParseResult, Reject, RejectsFile, Shape
from synograph.ingest.sources import SourceFile

B = TypeVar("B")

HOPELESS_REJECTS = 1000


class Origin(NamedTuple):
    file: SourceFile
    shape: Shape


class Sifted(NamedTuple, Generic[B]):
    batch: B  # the facts that were kept
    shape: Shape
    good: int
    filtered: int
    rejects: Sequence[Reject]
    unmatched: set[str]  # the names of --only and --skip that no fact here had


class FactReader(Generic[B]):
    """`pack` makes a batch of facts, wherever `spread` has them parsed.

    `stored` gives the store's facts about some subjects. Only a removal has it.
    """

    def __init__(
        self,
        options: ReadOptions,
        rejects: RejectsFile,
        progress: Progress,
        pack: Callable[[Sequence[Fact]], B],
        spread: Spread = map,
        stored: Callable[[Collection[str]], Iterable[Fact]] | None = None,
    ) -> None:
        self._stored = stored
        self._options = options
        self.rejects = rejects
        self._progress = progress
        self._sift: Callable[[ParseResult], Sifted[B]] = partial(_sift, options, pack)
        self._spread = spread
        self._unmatched = Filter(options).unmatched
        self.read = self.filtered = self.rejected = 0

    def batches(
        self, sources: Iterable[SourceFile], graphs: Iterable[PropertyGraph] = ()
    ) -> Iterator[tuple[Origin, B]]:
        for source in sources:
            title = f"Reading {source.file_name or source.name}"
            with (
                self._progress.task(title, source.path.stat().st_size) as advance,
                closing(read_blocks(source, self._options.encoding, advance)) as blocks,
            ):
                yield from self._account(source, self._sifted(blocks, source))
        for graph in graphs:
            with (
                self._progress.task(f"Reading {graph.address}", graph.size) as advance,
                closing(graph_facts(graph, self._options.only, advance)) as pages,
            ):
                yield from self._account(SourceFile(graph.address, Path()), map(self._sift, pages))
        for name in sorted(self._unmatched):
            self._progress.note(f"No fact that was read has the property {name}.")

    def _sifted(self, blocks: Iterator[Block], source: SourceFile) -> Iterator[Sifted[B]]:
        options, progress = self._options, self._progress
        if source.changeset_part != "clear":
            return read_and_finish(blocks, source, options, progress, self._sift, self._spread)
        every_line = parse_blocks(blocks, source, replace(options, only=()), progress)
        return (self._sift(self._cleared(source, found)) for found in every_line)

    def _cleared(self, source: SourceFile, found: ParseResult) -> ParseResult:
        """Only the subjects of such a file's lines count."""
        if not self._stored:
            raise InputError(
                f"{source.name} lists the resources whose facts DBpedia Live takes out. "
                "Give it with --remove."
            )
        facts = list(self._stored({fact.subject for fact in found.facts}))
        return ParseResult(facts, [None] * len(facts), found.rejects)

    def _account(
        self, source: SourceFile, sifted: Iterable[Sifted[B]]
    ) -> Iterator[tuple[Origin, B]]:
        good = bad = 0
        first_reject: Reject | None = None
        for part in sifted:
            for reject in part.rejects:
                if self._options.strict:
                    raise InputError(f"{source.name}, {reject}. Without --strict it is left out.")
                self.rejects.add(source.name, reject)
                first_reject = first_reject or reject
            good, bad = good + part.good, bad + len(part.rejects)
            if not good and bad >= HOPELESS_REJECTS:
                break
            self.filtered += part.filtered
            self._unmatched &= part.unmatched
            yield Origin(source, part.shape), part.batch
        if bad and not good:
            raise InputError(
                f"{source.name} has no good line ({first_reject}). Check --format and --encoding."
            )
        if not good:
            self._progress.note(f"{source.name} holds no facts.")
        self.read += good + bad
        self.rejected += bad


def _sift(
    options: ReadOptions, pack: Callable[[Sequence[Fact]], B], found: ParseResult
) -> Sifted[B]:
    facts, _, rejects, passed_over, shape = found.storable()
    wanted = Filter(options)
    kept, good = wanted(facts), len(facts) + passed_over
    # A row without a name is known by all its cells, so the load filters those later.
    batch = pack(facts if shape.has_unnamed_rows else kept)
    return Sifted(batch, shape, good, good - len(kept), rejects, wanted.unmatched)
