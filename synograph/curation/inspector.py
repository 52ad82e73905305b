"""Gather what explanations and the review queue need: what is published, and how it was mined."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import product

from synograph.advice.consensus import advice_on
from synograph.core.properties import Property, PropertyName, not_mined
from synograph.core.synsets import Link, Value
from synograph.curation.explain import Explanation, explain
from synograph.curation.published import PublishedProperty
from synograph.curation.review import Question, near_misses, review_queue
from synograph.decisions import storage
from synograph.decisions.decision import quoted
from synograph.decisions.proposal import ValueFinder
from synograph.graph import properties, synsets
from synograph.graph.publication import read_links
from synograph.graph.synsets import SynsetPageQuery
from synograph.lookup.cache import Cache
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.miner import Miner
from synograph.mining.nodes import Pair
from synograph.workspace import Workspace


class MiningTrace:
    """What mining makes of a property's values, which the store does not keep."""

    def __init__(
        self, property: PropertyName, values: Sequence[Value], miner: Miner, advice: Advice
    ) -> None:
        self._miner, self._advice = miner, advice
        self._analyses = miner.analyse(property, values)

    def veto(self, one: Value, other: Value) -> str | None:
        analysis, (first, second) = self._find(one, other)
        if self._miner.as_published or first == second:  # the paper's method has none
            return None
        return analysis.comparer.vetoes(analysis.nodes[first], analysis.nodes[second])

    def advised_apart(self, one: Value, other: Value) -> bool:
        analysis, pair = self._find(one, other)
        keys = product(*([value.key for value in analysis.nodes[at].values] for at in pair))
        return any(frozenset(each) in self._different for each in keys)

    def missing_evidence(self, one: Value, other: Value) -> str:
        if self._miner.as_published:
            return "Their similarity was not among the highest."
        analysis, pair = self._find(one, other)
        if score := analysis.scored.get(pair):
            return (
                f"Their chance of being synonyms is {score.probability:.2f} "
                f"({', '.join(score.reasons)}), and a link takes {self._miner.threshold:.2f}."
            )
        ours, theirs = (
            quoted(analysis.nodes[analysis.positions[v.key]].text) for v in (one, other)
        )
        return f"They reduce to {ours} and {theirs}, which are too unlike to have been scored."

    @cached_property
    def near_misses(self) -> list[Link]:
        scored = (miss for analysis in self._analyses for miss in near_misses(analysis))
        open_ones = (
            each for each in scored if frozenset((each.source, each.target)) not in self._different
        )
        return [*self._advice.unsure, *open_ones]

    @cached_property
    def _different(self) -> set[frozenset[str]]:
        return set(map(frozenset, self._advice.different))

    def _find(self, one: Value, other: Value) -> tuple[Analysis, Pair]:
        analysis = next(each for each in self._analyses if one.key in each.positions)
        positions = [analysis.positions.get(value.key, 0) for value in (one, other)]
        return analysis, (max(positions), min(positions))


class Inspector:
    """Safe to share between threads.

    What it reads of a property lasts for a version, and what it works out until it is mined anew.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._published: Cache[tuple[PublishedProperty, MiningTrace]] = Cache()
        self._traces: Cache[MiningTrace] = Cache()

    def explain(self, one: str, other: str, name: str) -> Explanation:
        published, trace = self.read(name)
        property = published.synsets[0].property
        values = ValueFinder(
            property,
            published.synsets,
            lambda: properties.values(self._workspace.database(), [property.iri])[property.iri],
        )
        return explain(values.published(one), values.published(other), published, trace)

    def review(self, name: str) -> list[Question]:
        published, trace = self.read(name)
        return review_queue(published, trace.near_misses)

    def read(self, name: str) -> tuple[PublishedProperty, MiningTrace]:
        return self._published.of_property(self._workspace.database(), name, self._read_afresh)

    def _read_afresh(self, property: Property) -> tuple[PublishedProperty, MiningTrace]:
        database, miner = self._workspace.database(), self._workspace.miner()
        (found,) = synsets.by_property(database, [SynsetPageQuery(property.iri)])
        if not found:
            raise not_mined(property.name)
        links = read_links(database, property.iri)
        decided = storage.binding(database, [property.iri])[property.iri]
        published = PublishedProperty(found, links, decided)
        values = list(published.values.values())
        advice = advice_on(database, {property.iri: values})[property.iri]
        trace = partial(MiningTrace, property, values, miner, advice)
        version = miner.fingerprint(values, advice)
        return published, self._traces.fetch(property.iri, version, trace)
