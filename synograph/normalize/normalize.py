"""Write a file back with each value replaced by its synset's label."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import IO, Any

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
from synograph.ingest.sources import Source, gather, scratch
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
from synograph.normalize.writers.formats import file_writer
from synograph.normalize.writers.writer import PART_SEPARATOR, Replacements, Writer, Written
from synograph.workspace import Workspace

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
    skipped: int = 0  # have a label that their cell cannot take, as a formula's cannot
    lost: Sequence[str] = ()  # what the source has and the result lacks, as in "its comments"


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
            writer = file_writer(next(sources), file, options, progress, beside=self.beside)
            found = _values_by_property(writer, wanted)
            if not found:
                raise InputError(
                    f"{source} has no value of a {'chosen' if chosen else 'mined'} property. "
                    "`synograph properties` lists their names."
                )
            if lacking := lists.keys() - found.keys():
                raise InputError(f"{source} has no value of {lacking.pop().name!r} to categorise.")
            outcomes, advice = self._all_outcomes(found, lists)
            names = {value.property for values in found.values() for value in values}
            try:
                written = writer.write(_replacements(outcomes), names if self.beside else ())
            except OSError as error:  # which `scratch` would blame on the cache
                raise InputError(f"Cannot write the result: {error.strerror}.") from error
        return replace(_report(found, outcomes, written), advice=advice)

    def _lists(
        self, everything: Sequence[Property], chosen: Sequence[Property]
    ) -> dict[Property, list[str]]:
        if not self.categories:
            return {}
        self.workspace.read(AdviceSettings).check_for_build()
        return read_categories(Path(self.categories), everything, chosen)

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


def _values_by_property(writer: Writer, properties: Sequence[Property]) -> Values:
    find = cache(partial(meant_by, properties=set(properties), loosely=True))
    found: Values = defaultdict(Counter)
    for value, count in writer.values(lambda name: bool(find(name))).items():
        if own := find(value.property):
            found[own][value] = count
    return found


def _replacements(outcomes: Mapping[Fact, Outcome]) -> Replacements:
    return {v: its.texts for v, its in outcomes.items() if its.texts not in ((), (v.lexical,))}


def _report(found: Values, outcomes: dict[Fact, Outcome], written: Written) -> NormalizeReport:
    counts = {value: count for values in found.values() for value, count in values.items()}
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
