"""Write the user's data back with each value replaced by its synset's label."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from synograph.advice.ask import AdviceReport
from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.export.filters import SynsetFilter
from synograph.ingest.frames import Frame
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import Source, gather, is_in_memory, scratch
from synograph.mining.miner import Miner
from synograph.normalize.categories.apply import Ask, categorise
from synograph.normalize.changes import Change, SuggestedChange
from synograph.normalize.columns import Column, Columns
from synograph.normalize.replacements import (
    PLACEHOLDER,
    Found,
    Matches,
    Outcome,
    find_synsets,
    reason,
    replacement,
)
from synograph.normalize.suggestions import suggested_changes
from synograph.normalize.writers.formats import file_writer
from synograph.normalize.writers.frames import FrameWriter
from synograph.normalize.writers.neo4j.report import GraphReport
from synograph.normalize.writers.writer import PART_SEPARATOR, Replacements, Writer, Written
from synograph.workspace import Workspace


@dataclass(frozen=True)
class NormalizeReport:
    """Counts the values of mined properties, each as often as it occurs."""

    replaced: int
    kept: int  # were their synset's label already
    unmatched: int  # have no synset, or none that the filters admit
    unreadable: int  # lines, which are copied as they are
    placeholders: int = 0  # stand for a missing value, and were left as they are
    changes: list[Change] = field(default_factory=list)  # by property, the commonest first
    advice: AdviceReport | None = None  # only if an adviser was named
    skipped: int = 0  # have a label that their cell cannot take, as a formula's cannot
    lost: Sequence[str] = ()  # what the source has and the result lacks, as in "its comments"
    suggestions: list[SuggestedChange] = field(default_factory=list)  # the likeliest first
    passed_over: Mapping[str, str] = field(default_factory=dict)  # why each column was
    data: Any = None  # the result, if the source was a table in memory
    graph: GraphReport | None = None  # if the source was a Neo4j graph


@dataclass(frozen=True, kw_only=True)
class Normalizer:
    workspace: Workspace
    miner: Callable[[], Miner]
    ask: Ask  # about the values that fit none of the user's categories
    selection: SynsetFilter = field(default_factory=SynsetFilter)
    exact: bool = False
    beside: bool = False
    placeholders: bool = False
    parts: bool = False
    roll_up: bool = False

    def of_source(
        self,
        source: Any,
        file: IO[Any] | None,
        options: ReadOptions,
        columns: Callable[[Writer, str], Columns],
    ) -> NormalizeReport:
        """A file is written to `file`, and a table in memory to the report."""
        if is_in_memory(source) == (file is not None):
            raise InputError("Give a file to write to if the source is a file, and only then.")
        if file is None:
            frame = FrameWriter(Frame(source), beside=self.beside)
            return replace(self(frame, columns(frame, "The table")), data=frame.result)
        with self.file_writer(source, file, options) as writer:
            return self(writer, columns(writer, str(source)))

    @contextmanager
    def file_writer(self, source: Source, file: IO[Any], options: ReadOptions) -> Iterator[Writer]:
        progress = self.workspace.progress
        if Path(source).is_dir():
            raise InputError(f"{source} is a folder. Name one file.")
        with scratch(self.workspace.settings.cache) as folder:
            sources = gather([source], folder, progress)
            yield file_writer(next(sources), file, options, progress, beside=self.beside)

    def __call__(self, writer: Writer, columns: Columns) -> NormalizeReport:
        """The writer has read all of the source, so bad input has left no half result."""
        if self.roll_up and not any(column.categories for column in columns.wanted):
            raise InputError("--roll-up needs --categories.")
        outcomes: dict[Fact, Outcome] = {}
        suggestions: list[SuggestedChange] = []
        listed: list[tuple[Column, Matches]] = []
        with self.workspace.progress.task("Matching values", len(columns.wanted)) as advance:
            for column in columns.wanted:
                matches = find_synsets(column, exact=self.exact)
                outcomes |= self._outcomes(column, matches.sure)
                if column.categories:
                    listed.append((column, matches))
                else:
                    suggestions += suggested_changes(column, matches)
                advance(1)
        advice = None
        if listed:
            least = self.selection.min_confidence
            fitted, advice = categorise(
                self.miner(),
                self.ask,
                self.workspace.progress,
                listed,
                least,
                self.parts,
                self.roll_up,
            )
            outcomes |= fitted
        counts = {value: n for column in columns.wanted for value, n in column.values.items()}
        beside = {value.property for value in counts} if self.beside else set()
        try:
            written = writer.write(_replacements(outcomes), beside)
        except OSError as error:  # which `scratch` would blame on the cache
            raise InputError(f"Cannot write the result: {error.strerror}.") from error
        suggestions.sort(key=lambda each: (-each.probability, -each.count, each.value))
        report = _report(counts, outcomes, written)
        return replace(
            report, advice=advice, suggestions=suggestions, passed_over=columns.passed_over
        )

    def _outcomes(self, column: Column, matches: Mapping[Fact, Found]) -> dict[Fact, Outcome]:
        admitted = {
            value: found
            for value, found in matches.items()
            if self.selection.admits(found.synset) and found.score >= self.selection.min_confidence
        }
        changing = [
            found.member.key
            for found in admitted.values()
            if found.member and found.member.text != found.synset.label
        ]
        links = dict(zip(changing, column.links(changing), strict=True))
        by_id = {synset.id: synset for synset in column.synsets}

        def outcome(value: Fact, found: Found) -> Outcome:
            confidence = min(found.score, found.synset.confidence)
            if found.synset.placeholder and not self.placeholders:
                return Outcome((value.lexical,), PLACEHOLDER, confidence)
            if self.parts and found.synset.parts:
                texts = (replacement(value, by_id[id]) for id in found.synset.parts)
                return Outcome(tuple(dict.fromkeys(texts)), "parts", confidence)
            text = replacement(value, found.synset)
            if text == value.lexical.strip():
                return Outcome((text,), "spaces", 1.0)
            return Outcome((text,), reason(found, links), confidence)

        return {value: outcome(value, found) for value, found in admitted.items()}


def _replacements(outcomes: Mapping[Fact, Outcome]) -> Replacements:
    return {v: its.texts for v, its in outcomes.items() if its.texts not in ((), (v.lexical,))}


def _report(
    counts: Mapping[Fact, int], outcomes: dict[Fact, Outcome], written: Written
) -> NormalizeReport:
    changes = [
        Change(value.property, value.lexical, PART_SEPARATOR.join(texts), count, why, sure)
        for value, (texts, why, sure) in outcomes.items()
        if (count := written.replaced[value] if texts else counts[value])
    ]
    due = sum(counts[value] for value in _replacements(outcomes))
    staying = {value: its for value, its in outcomes.items() if its.texts == (value.lexical,)}
    placeholders = sum(counts[value] for value, its in staying.items() if its.reason == PLACEHOLDER)
    kept = sum(counts[value] for value in staying) - placeholders
    return NormalizeReport(
        written.replaced.total(),
        kept,
        unmatched=sum(counts.values()) - due - kept - placeholders,
        unreadable=written.unreadable,
        placeholders=placeholders,
        skipped=due - written.replaced.total(),
        lost=written.lost,
        changes=sorted(changes, key=lambda each: (each.property, -each.count, each.value)),
    )
