"""Write a file back with each value replaced by its synset's label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from io import TextIOBase
from os import PathLike
from pathlib import Path
from typing import IO, Any, BinaryIO, TextIO, cast

from synograph.advice.ask import AdviceReport
from synograph.advice.settings import AdviceSettings
from synograph.core.errors import InputError
from synograph.core.facts import Fact
from synograph.core.properties import Property, meant_by
from synograph.core.synsets import Synset
from synograph.export.export import mined_properties
from synograph.export.filters import SynsetFilter
from synograph.graph.synsets import SynsetPageQuery
from synograph.ingest.options import ReadOptions
from synograph.ingest.sources import Source, SourceFile, gather, scratch
from synograph.ingest.tables.layout import NotTriplesError
from synograph.lookup.reader import Reader
from synograph.mining.resolver import Match
from synograph.normalize.categories.apply import Column, categorise
from synograph.normalize.categories.lists import read_categories
from synograph.normalize.changes import Change
from synograph.normalize.replacements import (
    PLACEHOLDER,
    Found,
    Outcome,
    find_synsets,
    reason,
    replacement,
)
from synograph.normalize.writers.edits import PART_SEPARATOR
from synograph.normalize.writers.rdf import RdfWriter, format_of
from synograph.normalize.writers.tables import TableWriter
from synograph.workspace import Workspace

BINARY_SUFFIXES = {".xlsx": "xlsx", ".xlsm": "xlsx", ".parquet": "parquet"}
TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
FORMULA_STARTS = tuple("=+-@")

Values = dict[Property, Counter[Fact]]


@dataclass(frozen=True)
class NormalizeReport:
    """Counts the values of mined properties, each as often as it occurs."""

    replaced: int
    kept: int  # were their synset's label already
    unmatched: int  # have no synset, or none that the filters admit
    unreadable: int  # lines, which are copied as they are
    placeholders: int = 0  # stand for a missing value, and were left as they are
    changes: list[Change] = field(default_factory=list)  # by property, the commonest first
    advice: AdviceReport | None = None  # only if an adviser was asked about categories


@dataclass(frozen=True)
class Normalizer:
    workspace: Workspace
    resolve: Callable[..., Sequence[Match[Synset] | None]] | None  # as `Synograph.resolve`
    selection: SynsetFilter
    beside: bool = False
    placeholders: bool = False
    parts: bool = False
    categories: str | PathLike[str] | None = None

    def __call__(
        self, source: Source, file: IO[Any], properties: Sequence[str], options: ReadOptions
    ) -> NormalizeReport:
        """Reads all of the source before it writes, so that bad input leaves no half result."""
        reader, progress = Reader(self.workspace), self.workspace.progress
        everything, chosen = reader.properties()[0], list(map(reader.property, properties))
        lists = self._lists(everything, chosen)
        unlisted = [name for name in properties if reader.property(name) not in lists]
        mined_properties(reader, unlisted)
        wanted = chosen or [each for each in everything if each.synset_count or each in lists]
        if Path(source).is_dir():
            raise InputError(f"{source} is a folder. Name one file.")
        with scratch(self.workspace.settings.cache) as folder:
            sources = gather([source], folder, progress)
            given = next(sources)
            _check_target(given, file)
            writer, found = self._read(given, options, wanted)
            if not found:
                raise InputError(
                    f"{source} has no value of a {'chosen' if chosen else 'mined'} property. "
                    "`synograph properties` lists their names."
                )
            if lacking := lists.keys() - found.keys():
                raise InputError(f"{source} has no value of {lacking.pop().name!r} to categorise.")
            outcomes, advice = self._all_outcomes(found, lists)
            if isinstance(writer, TableWriter):
                outcomes = {v: its for v, its in outcomes.items() if not _makes_formula(v, its)}
            self._write(given, writer, outcomes, found, file)
        return replace(_report(found, outcomes, writer.unreadable), advice=advice)

    def _lists(
        self, everything: Sequence[Property], chosen: Sequence[Property]
    ) -> dict[Property, list[str]]:
        if not self.categories:
            return {}
        self.workspace.read(AdviceSettings).check_for_build()
        return read_categories(Path(self.categories), everything, chosen)

    def _read(
        self, source: SourceFile, options: ReadOptions, wanted: Sequence[Property]
    ) -> tuple[RdfWriter | TableWriter, Values]:
        """A table is wide if it is no other."""
        progress = self.workspace.progress
        if format_of(source, options) != "table":
            if self.beside:
                raise InputError(f"--beside adds columns to a table, and {source.name} is RDF.")
            rdf = RdfWriter(source, options, progress)
            return rdf, _values_by_property(rdf.facts(), wanted)
        with suppress(NotTriplesError):
            table = TableWriter(source, options, progress)
            found = _values_by_property(table.facts(), wanted)
            if found or options.wide or options.columns or not table.may_be_wide:
                return table, found
        table = TableWriter(source, replace(options, wide=True), progress)
        return table, _values_by_property(table.facts(), wanted)

    def _all_outcomes(
        self, found: Values, lists: Mapping[Property, Sequence[str]]
    ) -> tuple[dict[Fact, Outcome], AdviceReport | None]:
        outcomes: dict[Fact, Outcome] = {}
        columns = []
        with self.workspace.progress.task("Matching values", len(found)) as advance:
            for property, values in found.items():
                (synsets,) = Reader(self.workspace).pages([SynsetPageQuery(property.iri)])
                resolve = self.resolve and partial(self.resolve, property=property.iri)
                matches = find_synsets(values, synsets, resolve if synsets else None)
                outcomes |= self._outcomes(matches, synsets)
                if property in lists:
                    columns.append(Column(property, lists[property], synsets, values, matches))
                advance(1)
        if not columns:
            return outcomes, None
        fitted, advice = categorise(
            self.workspace, columns, self.selection.min_confidence, self.parts
        )
        return outcomes | fitted, advice

    def _outcomes(
        self, matches: Mapping[Fact, Found], synsets: Sequence[Synset]
    ) -> dict[Fact, Outcome]:
        reader = Reader(self.workspace)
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
        links = dict(zip(changing, reader.links(changing), strict=True))
        by_id = {synset.id: synset for synset in synsets}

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

    def _write(
        self,
        source: SourceFile,
        writer: RdfWriter | TableWriter,
        outcomes: dict[Fact, Outcome],
        found: Values,
        file: IO[Any],
    ) -> None:
        changed = {v: its.texts for v, its in outcomes.items() if its.texts != (v.lexical,)}

        def new(fact: Fact) -> Sequence[str]:
            return changed.get(_value(fact), ())

        names = {value.property for values in found.values() for value in values}
        beside = names if self.beside else ()
        if isinstance(writer, RdfWriter):
            writer.write(new, cast(TextIO, file))
        elif source.binary_format:
            file.flush()
            writer.write_binary(new, cast(BinaryIO, getattr(file, "buffer", file)), beside)
        else:
            writer.write(new, cast(TextIO, file), beside)


def _check_target(source: SourceFile, file: IO[Any]) -> None:
    format, suffix = source.binary_format, Path(str(getattr(file, "name", ""))).suffix.lower()
    if suffix in (*BINARY_SUFFIXES, *TEXT_SUFFIXES) and BINARY_SUFFIXES.get(suffix) != format:
        raise InputError(
            f"{source.name} is written back as {format or 'text'}, so the result cannot be named "
            f"{suffix}."
        )
    if format and (file.isatty() or (isinstance(file, TextIOBase) and not hasattr(file, "buffer"))):
        raise InputError(f"{source.name} is written back as {format}. Name a file for it with -o.")


def _values_by_property(facts: Iterator[Fact], properties: Sequence[Property]) -> Values:
    find = cache(partial(meant_by, properties=set(properties), loosely=True))

    found: Values = defaultdict(Counter)
    for fact in facts:
        if (own := find(fact.property)) and not _is_blank_node(fact):
            found[own][_value(fact)] += 1
    return found


def _value(fact: Fact) -> Fact:
    return Fact("", *fact[1:])


def _is_blank_node(fact: Fact) -> bool:
    return fact.is_iri and fact.lexical.startswith("_:")


def _makes_formula(value: Fact, outcome: Outcome) -> bool:
    """Of a cell that was none."""
    starts = (text.lstrip()[:1] for text in outcome.texts)
    return any(each in FORMULA_STARTS and each != value.lexical.lstrip()[:1] for each in starts)


def _report(found: Values, outcomes: dict[Fact, Outcome], unreadable: int) -> NormalizeReport:
    counts = {value: count for values in found.values() for value, count in values.items()}
    changes = [
        Change(value.property, value.lexical, PART_SEPARATOR.join(texts), counts[value], why, sure)
        for value, (texts, why, sure) in outcomes.items()
        if texts != (value.lexical,)
    ]
    replaced = sum(change.count for change in changes if change.label)
    staying = {value: its for value, its in outcomes.items() if its.texts == (value.lexical,)}
    placeholders = sum(counts[value] for value, its in staying.items() if its.reason == PLACEHOLDER)
    kept = sum(counts[value] for value in staying) - placeholders
    return NormalizeReport(
        replaced,
        kept,
        unmatched=sum(counts.values()) - replaced - kept - placeholders,
        unreadable=unreadable,
        placeholders=placeholders,
        changes=sorted(changes, key=lambda each: (each.property, -each.count, each.value)),
    )
