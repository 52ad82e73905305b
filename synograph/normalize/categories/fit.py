"""Find the category that a text means: by its synset, else by the scorer, else by the adviser."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from synograph.advice.categories import Advised, Misfits
from synograph.core.properties import PropertyName
from synograph.core.synsets import Kind, Synset, Value
from synograph.decisions.decision import Decision
from synograph.decisions.kinds.members import Barrier
from synograph.mining.analysis import Analysis
from synograph.mining.consensus.consensus import WEIGHT
from synograph.mining.miner import Miner
from synograph.mining.rules.rewrites import REWRITE_PROBABILITY

MARGIN = 0.1  # by which the best category must beat the next
SPELLING = "spelling"


class Fit(NamedTuple):
    category: str
    reason: str
    confidence: float


class Fitting:
    """For one property. The values of a synset share a category, unless it holds several."""

    def __init__(
        self,
        miner: Miner,
        property: PropertyName,
        categories: Sequence[str],
        synsets: Sequence[Synset],
        texts: Mapping[str, tuple[int, Synset | None]],
    ) -> None:
        """`texts` are those to fit, each with its count and its synset."""
        self._property, self._texts = property, texts
        self._categories = dict.fromkeys(categories)
        self._name = miner.knowledge(property, "").property_name
        self._near: dict[str, dict[str, Fit]] = defaultdict(dict)  # by text, then by category
        self.placeholders = {text for text, (_, its) in texts.items() if its and its.placeholder}
        self._analyses = miner.analyse(property, self._values(synsets))
        for analysis in self._analyses:
            self._compare(analysis, miner.threshold)
        self._holders = self._find_holders(synsets)
        self.fits = {text: fit for text in texts if (fit := self._fit(text))}

    def roll_up(self, synsets: Sequence[Synset]) -> None:
        """Give what is left the nearest category above it, unless two are as near."""
        by_id = {synset.id: synset for synset in synsets}
        for text in self._unfitted():
            synset = self._texts[text][1]
            level = {synset.id: 1.0} if synset else {}  # each with the probability of its path
            fits = self._free_above(text)
            while level:
                level = {
                    k.of: p * k.probability for id, p in level.items() for k in by_id[id].broader
                }
                if near := {c: level[s.id] for c, s in self._holders.items() if s.id in level}:
                    fits = near
                    break
            if len(fits) == 1:
                ((category, probability),) = fits.items()
                self.fits[text] = Fit(category, "kind of", round(probability, 3))

    @cached_property
    def _kinds(self) -> dict[str, list[Kind]]:
        """A category's key is its text."""
        return {
            value.text: kinds
            for analysis in self._analyses
            for at, kinds in analysis.kinds.items()
            for value in analysis.nodes[at].values
        }

    def _free_above(self, text: str) -> dict[str, float]:
        """For the categories that the data lacks, and so that no synset is under."""
        free = self._categories.keys() - self._holders.keys()
        kinds = self._kinds.get(text, ())
        return {kind.of: kind.probability for kind in kinds if kind.of in free}

    def misfits(self) -> Misfits:
        """The adviser is asked once for each synset."""
        counts: Counter[str] = Counter()
        for text in self._unfitted():
            counts[self._face(text)] += self._texts[text][0]
        return Misfits(self._property.iri, self._name, list(self._categories), counts)

    def take_advice(self, advice: Mapping[str, Advised], decisions: Iterable[Decision]) -> None:
        """A decision that keeps a value from a category's synset outranks it."""
        parted = [{term.text for term in each.values} for each in Barrier.among(decisions)]
        for text in self._unfitted():
            if said := advice.get(self._face(text)):
                own = _spellings(text, self._texts[text][1])
                theirs = _spellings(said.category, self._holders.get(said.category))
                if not any(pair & own and pair & theirs for pair in parted):
                    reason = ", ".join(f"advised by {model}" for model in said.models)
                    self.fits[text] = Fit(said.category, reason, WEIGHT)

    def _values(self, synsets: Sequence[Synset]) -> list[Value]:
        """One for each text. The categories are the commonest, so others are read as them."""
        values = {text: Value(text, text, count) for text, (count, _) in self._texts.items()}
        for synset in synsets:
            values.setdefault(synset.label, Value(synset.label, synset.label, 1, synset.language))
            values |= {m.text: Value(m.key, m.text, m.count, m.language) for m in synset.members}
        most = max((value.count for value in values.values()), default=1)
        values |= {text: Value(text, text, most) for text in self._categories}
        return list(values.values())

    def _compare(self, analysis: Analysis, threshold: float) -> None:
        nodes = analysis.nodes
        within = [[each for each in node.values if each.text in self._categories] for node in nodes]
        for node, own in zip(nodes, within, strict=True):
            for value in node.values:
                # All placeholders are one node, yet "n/a" need not be the category Unknown.
                spelled = [each for each in own if each.norm == value.norm]
                for each in spelled or ([] if node.placeholder else own):
                    self._near[value.text][each.text] = Fit(
                        each.text, SPELLING, REWRITE_PROBABILITY
                    )
                if node.placeholder:
                    self.placeholders.add(value.text)
        for pair, score in analysis.scored.items():
            for one, other in (pair, pair[::-1]):
                if score.is_sure(threshold) and not within[one]:
                    for value in nodes[one].values:
                        self._near[value.text] |= {
                            each.text: Fit(each.text, ", ".join(score.reasons), score.probability)
                            for each in within[other]
                        }

    def _find_holders(self, synsets: Sequence[Synset]) -> dict[str, Synset]:
        """For each category that the data has, its synset: the best-spelled, then the largest."""
        rising = sorted(synsets, key=lambda synset: synset.count)
        spelled = {
            fit.category: synset
            for synset in rising
            for member in synset.members
            for fit in self._near[member.text].values()
            if fit.reason == SPELLING
        }
        exact = {member.text: synset for synset in rising for member in synset.members}
        found = spelled | {synset.label: synset for synset in rising} | exact
        return {each: found[each] for each in self._categories if each in found}

    def _fit(self, text: str) -> Fit | None:
        synset = self._texts[text][1]
        if text in self._categories:
            return Fit(text, "spaces", 1.0)
        if not synset or synset.placeholder:
            return self._best([text], self._categories)
        held = [category for category, holder in self._holders.items() if holder is synset]
        if held:
            own = self._best([text], held)
            return own or (None if held[1:] else Fit(held[0], "synset", synset.confidence))
        # The build has weighed this synset against those that hold a category, and left it apart.
        free = self._categories.keys() - self._holders.keys()
        return self._best([synset.label, synset.members[0].text], free) or self._best([text], free)

    def _best(self, texts: Iterable[str], allowed: Collection[str]) -> Fit | None:
        fits = (fit for text in texts for fit in self._near[text].values())
        rising = sorted((f for f in fits if f.category in allowed), key=lambda fit: fit.confidence)
        close = {fit.category for fit in rising if fit.confidence + MARGIN > rising[-1].confidence}
        return rising[-1] if len(close) == 1 else None

    def _unfitted(self) -> list[str]:
        return sorted(self._texts.keys() - self.fits.keys() - self.placeholders)

    def _face(self, text: str) -> str:
        synset = self._texts[text][1]
        return synset.label if synset and synset.label not in self._categories else text


def _spellings(text: str, synset: Synset | None) -> set[str]:
    return {text, *(member.text for member in (synset.members if synset else ()))}
