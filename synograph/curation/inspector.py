"""Gather what explanations and the review queue need: what is published, and how it was mined."""

from collections.abc import Sequence
from functools import cached_property, partial

from synograph.advice.storage import advice_on
from synograph.core.properties import Property, PropertyName, not_mined
from synograph.core.synsets import Value
from synograph.curation.explain import Cause, Explanation, explain, too_weak
from synograph.curation.published import PublishedProperty
from synograph.curation.review import Question, review_queue
from synograph.decisions import storage
from synograph.decisions.decision import quoted
from synograph.decisions.proposal import ValueFinder
from synograph.graph import properties, synsets
from synograph.graph.publication import read_links
from synograph.graph.synsets import SynsetPageQuery
from synograph.lookup.cache import Cache
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis, Score
from synograph.mining.consensus.consensus import Consensus
from synograph.mining.miner import Miner
from synograph.mining.nodes import Pair
from synograph.workspace import Workspace


class MiningTrace:
    """What mining makes of a property's values, which the store does not keep."""

    def __init__(
        self, property: PropertyName, values: Sequence[Value], miner: Miner, advice: Advice
    ) -> None:
        self.threshold = miner.threshold if miner.scores_pairs else 0
        self._miner, self._advice = miner, advice
        self._analyses = miner.analyse(property, values)

    def veto(self, one: Value, other: Value) -> str | None:
        analysis, (first, second) = self._find(one, other)
        if not self._miner.scores_pairs or first == second:
            return None
        if (score := _score(analysis, (first, second))) and score.veto:
            return score.veto
        return analysis.vetoes(analysis.nodes[first], analysis.nodes[second])

    def advised_apart(self, one: Value, other: Value) -> bool:
        analysis, pair = self._find(one, other)
        return pair in self._consensus[analysis].apart

    def missing_evidence(self, one: Value, other: Value) -> tuple[Cause, str]:
        if not self._miner.scores_pairs:
            return "weak evidence", "their similarity was not among the highest."
        analysis, pair = self._find(one, other)
        if not (score := _score(analysis, pair)):
            ours, theirs = (
                quoted(analysis.nodes[analysis.positions[v.key]].text) for v in (one, other)
            )
            unlike = f"They reduce to {ours} and {theirs}, which are too unlike to be compared."
            return "no evidence", f"no evidence links them. {unlike}"
        if score.probability < self.threshold:
            return "weak evidence", too_weak(score.probability, score.reasons, self.threshold)
        return "clustering", "another link of the rarer one is stronger."

    @cached_property
    def _consensus(self) -> dict[Analysis, Consensus]:
        return {each: Consensus(each, self._advice, self.threshold) for each in self._analyses}

    def _find(self, one: Value, other: Value) -> tuple[Analysis, Pair]:
        analysis = next(each for each in self._analyses if one.key in each.positions)
        positions = [analysis.positions.get(value.key, 0) for value in (one, other)]
        return analysis, (max(positions), min(positions))


def _score(analysis: Analysis, pair: Pair) -> Score | None:
    return analysis.score(pair[:1]).get(pair)


class Inspector:
    """Safe to share between threads.

    What it reads of a property lasts for a version, and what it works out until it is mined anew.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._published: Cache[PublishedProperty] = Cache()
        self._traces: Cache[MiningTrace] = Cache()

    def explain(self, one: str, other: str, name: str) -> Explanation:
        published = self.read(name)
        property = published.synsets[0].property
        values = ValueFinder(
            property,
            published.synsets,
            lambda: properties.values(self._workspace.database(), [property.iri])[property.iri],
        )
        pair = values.published(one), values.published(other)
        return explain(*pair, published, self._trace(published))

    def review(self, name: str) -> list[Question]:
        return review_queue(self.read(name))

    def read(self, name: str) -> PublishedProperty:
        return self._published.of_property(self._workspace.database(), name, self._read_afresh)

    def _read_afresh(self, property: Property) -> PublishedProperty:
        database = self._workspace.database()
        (found,) = synsets.by_property(database, [SynsetPageQuery(property.iri)])
        if not found:
            raise not_mined(property.name)
        decided = storage.binding(database, [property.iri])[property.iri]
        return PublishedProperty(found, read_links(database, property.iri), decided)

    def _trace(self, published: PublishedProperty) -> MiningTrace:
        property, values = published.synsets[0].property, list(published.values.values())
        miner = self._workspace.miner()
        advice = advice_on(self._workspace.database(), {property.iri: values})[property.iri]
        trace = partial(MiningTrace, property, values, miner, advice)
        return self._traces.fetch(property.iri, miner.fingerprint(values, advice), trace)
