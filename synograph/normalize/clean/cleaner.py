"""Take the columns through what a build does, in this process, and then normalize them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path

from more_itertools import map_reduce

from synograph.advice.ask import AdviceReport, consult
from synograph.advice.categories import Advised, Misfits, ask_for_categories
from synograph.advice.ledger import MemoryLedger
from synograph.advice.plan import MiningInput
from synograph.advice.settings import AdviceSettings
from synograph.core.errors import InputError
from synograph.core.facts import Fact, local_name
from synograph.core.progress import Advance
from synograph.core.properties import PropertyName, did_you_mean, meant_by
from synograph.core.synsets import Link, Synset, Value
from synograph.curation.import_suggestions import COLUMNS, Answer, Answering, answers_in
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import Decision
from synograph.decisions.proposal import Curator, Proposal, ValueFinder
from synograph.ingest.lexicons import current_lexicon
from synograph.ingest.tables.named import read_table
from synograph.miner_config import MinerConfig
from synograph.mining.categorical import assess_values
from synograph.mining.grouping.louvain import louvain
from synograph.mining.lists import parts
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions, MiningSettings
from synograph.mining.pipeline import Mined
from synograph.mining.scoring.model import shipped_scorer
from synograph.normalize.categories.lists import Categories, read_categories
from synograph.normalize.clean.mapping import Entry, as_mined, mapping_of, read_mapping
from synograph.normalize.columns import Column, Columns
from synograph.normalize.normalize import Normalizer, NormalizeReport
from synograph.normalize.replacements import mined_value
from synograph.normalize.writers.writer import Writer
from synograph.publish.write import decided_synsets
from synograph.workspace import Workspace

File = str | PathLike[str]


@dataclass(frozen=True, kw_only=True)
class CleanOptions:
    columns: Sequence[str] = ()
    fast: bool = False
    lexicons: Sequence[File] = ()
    categories: Categories | None = None
    answers: File | list[Answer] | None = None
    mapping: File | list[Entry] | None = None
    beside: bool = False
    placeholders: bool = False
    parts: bool = False
    roll_up: bool = False


class Cleaner:
    """Reads the user's small files when it is made, so that a fault in one shows at once."""

    def __init__(self, workspace: Workspace, options: CleanOptions) -> None:
        workspace.read(AdviceSettings).check_for_build()
        self._workspace, self._options = workspace, options
        self._lexicons = [current_lexicon(Path(each).expanduser()) for each in options.lexicons]
        answers, mapping = options.answers, options.mapping
        if isinstance(answers, str | PathLike):
            answers = answers_in(str(answers), read_table(Path(answers), COLUMNS))
        self._answers = answers or []
        self._mapping = (
            read_mapping(Path(mapping)) if isinstance(mapping, str | PathLike) else mapping
        )
        self._ledger = MemoryLedger()
        self._asked: AdviceReport | None = None
        self.normalizer = Normalizer(
            workspace=workspace,
            miner=lambda: self._miner,
            ask=self._ask_for_categories,
            beside=options.beside,
            placeholders=options.placeholders,
            parts=options.parts,
            roll_up=options.roll_up,
        )

    def __call__(self, writer: Writer, source: str) -> tuple[NormalizeReport, list[Entry]]:
        columns = self._columns(writer, source)
        report = replace(self.normalizer(writer, columns), advice=self._asked)
        return report, list(mapping_of(columns.wanted, report.changes))

    @cached_property
    def _miner(self) -> Miner:
        workspace = self._workspace
        models = workspace.read(MiningSettings).chosen()
        options = BuildOptions(fast=self._options.fast, models=models)
        config = MinerConfig(options, shipped_scorer(), self._lexicons)
        return config.miner(workspace.settings, workspace.progress, louvain)

    def _columns(self, writer: Writer, source: str) -> Columns:
        asked = [_property(name) for name in self._options.columns]
        is_wanted = cache(lambda name: not asked or any(_is_named(name, p.iri) for p in asked))
        cells: dict[PropertyName, Counter[Fact]] = defaultdict(Counter)
        for value, count in writer.values(is_wanted).items():
            cells[_property(value.property)][value] = count
        everything = list(map(_property, writer.properties))
        chosen = [_require(each.iri, everything, source) for each in asked]
        lists = read_categories(self._options.categories, everything, chosen)
        answers = map_reduce(self._answers, lambda each: meant_by(each.property, everything))
        mapping = map_reduce(
            self._mapping or (), lambda each: meant_by(each.property, everything, loosely=True)
        )
        if self._mapping is not None and not mapping.keys() & cells.keys():
            raise InputError(f"The mapping is about no column of {source}.")
        values = {property: _values(own) for property, own in cells.items()}

        def objection(property: PropertyName) -> str | None:
            if not is_wanted(property.iri):
                return "not chosen"
            if property not in cells:
                return "no text"
            if self._mapping is not None:
                return None if property in mapping else "not in the mapping"
            if chosen or property in lists or property in answers:
                return None
            verdict = assess_values(values[property])
            return None if verdict.categorical else verdict.reason

        passed_over = {each.iri: why for each in everything if (why := objection(each))}
        wanted = [each for each in everything if each.iri not in passed_over]
        listed = self._ask({each: values[each] for each in wanted if each not in mapping})
        columns = []
        total = sum(len(values[each]) for each in wanted)
        with self._workspace.progress.task("Mining", total) as advance:
            for each in wanted:
                if each in mapping:
                    mined = as_mined(each.iri, mapping[each])
                else:
                    mined = self._mine(each, listed[each], advance)
                column = self._column(each, cells[each], mined, answers.get(each, []))
                columns.append(replace(column, categories=lists.get(each, ())))
        return Columns(columns, passed_over)

    def _ask(self, values: dict[PropertyName, list[Value]]) -> dict[PropertyName, list[Value]]:
        """Any adviser is asked about the values with their parts, which are returned."""
        listed = {
            each: parts.with_parts(each.iri, own, parts.listed_texts(own))
            for each, own in values.items()
        }
        if listed:
            mining = MiningInput(self._miner, list(listed), lambda p: parts.for_mining(listed[p]))
            self._asked = consult(self._workspace, self._ledger, mining)
        return listed

    def _mine(self, property: PropertyName, listed: list[Value], advance: Advance) -> Mined:
        values = parts.for_mining(listed)
        advice = self._ledger.advice_on({property.iri: values})[property.iri]
        return parts.recounted(self._miner.mine(property, values, advice, advance=advance), listed)

    def _ask_for_categories(
        self, misfits: Sequence[Misfits]
    ) -> tuple[list[dict[str, Advised]], AdviceReport | None]:
        """Mining has asked first, and the two share the budget and the report."""
        before = self._asked
        spent = before.requests if before else 0
        advised, asked = ask_for_categories(self._workspace, self._ledger, misfits, spent)
        self._asked = before.then(asked) if before and asked else asked
        return advised, self._asked

    def _column(
        self, property: PropertyName, cells: Counter[Fact], mined: Mined, answers: list[Answer]
    ) -> Column:
        decided = decided_synsets({property: mined}, {}, {property.iri: []})
        if decisions := _decisions(property, decided.synsets, answers):
            decided = decided_synsets({property: mined}, {}, {property.iri: decisions})
        links: dict[str, list[Link]] = defaultdict(list)
        for link in sorted(decided.links, key=lambda link: -link.weight):
            links[link.source].append(link)
            links[link.target].append(replace(link, source=link.target, target=link.source))
        return Column(
            property=property,
            values=cells,
            synsets=decided.synsets,
            links=lambda keys: [links[key] for key in keys],
            resolver=lambda: self._miner.resolver(property, decided.synsets),
            decisions=decisions,
        )


def _property(name: str) -> PropertyName:
    return PropertyName(name, local_name(name))


def _is_named(column: str, name: str) -> bool:
    return bool(meant_by(name, [_property(column)], loosely=True))


def _require(name: str, columns: Sequence[PropertyName], source: str) -> PropertyName:
    if found := meant_by(name, columns, loosely=True):
        return found
    raise InputError(f"{source} has no column {name!r}.{did_you_mean(name, columns)}")


def _values(cells: Counter[Fact]) -> list[Value]:
    counts: Counter[Fact] = Counter()
    for cell, count in cells.items():
        counts[cell._replace(lexical=cell.lexical.strip())] += count
    return [mined_value(cell, count) for cell, count in counts.items()]


def _decisions(
    property: PropertyName, synsets: Sequence[Synset], answers: Sequence[Answer]
) -> list[Decision]:
    """Answers may be last month's, about values that this table lacks."""
    proposal = Proposal(ValueFinder(property, synsets, list), [], Curator("you"))
    decisions = Answering.all(answers, proposal, skip_absent=True) if answers else []
    refuse_contradictions([], decisions)
    return decisions
