"""One language's values, reduced to nodes, with a score for each candidate pair of them.

Links, the review queue, the adviser's questions and `resolve` all start from this.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import compress, islice
from typing import NamedTuple

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from synograph.core.synsets import Value
from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, Pair
from synograph.mining.rules.rewrites import Rewriter
from synograph.mining.rules.vetoes import Veto
from synograph.mining.scoring.candidates import Floats
from synograph.mining.scoring.features import Comparer, Features, reasons
from synograph.mining.scoring.model import Numbers, Scorer, Stage, probability
from synograph.text.markup import readable

Encoder = Callable[[Sequence[str]], Floats]  # a row of unit length for each text
Entailer = Callable[[Sequence[tuple[str, str]]], Floats]  # P(the first entails the second)

MAX_EMBEDDED = 3000  # the commonest nodes; the rest are scored as under --fast
PAIRS_AT_ONCE = 20_000
UNSURE = (0.15, 0.85)  # the probabilities between which entailment is asked
NOT_ENTAILED = 0.05
LIKELY = 0.5
CARRIED_OVER = 0.95  # of a pair's probability, to a longer pair that differs by just those two
MAX_CARRIED = 20
# The lexicons that are only evidence. No labelled column has one, so these are not fitted.
LISTED = {"redirects": ("redirect", 4.0), "cilin": ("Cilin", 1.5)}  # a reason, and log-odds


@dataclass(frozen=True)
class Models:
    encode: Encoder
    entail: Entailer | None  # there is one for English only
    entailment_budget: int  # pairs for each property


class Score(NamedTuple):
    probability: float
    reasons: tuple[str, ...]
    veto: Veto | None = None  # such a pair is never linked, but may be worth a question


class Compared(NamedTuple):
    pair: Pair
    features: Features
    veto: Veto | None


class Analysis:
    """Each part is worked out when first needed."""

    def __init__(
        self,
        values: Sequence[Value],
        knowledge: Knowledge,
        scorer: Scorer,
        models: Models | None,
    ) -> None:
        self.knowledge = knowledge
        self.rewriter = Rewriter(values, knowledge)
        self.nodes = self.rewriter.nodes
        self.positions = {
            v.key: index for index, node in enumerate(self.nodes) for v in node.values
        }
        self._scorer, self._models = scorer, models

    @cached_property
    def comparer(self) -> Comparer:
        return Comparer(self.nodes, self.knowledge)

    @cached_property
    def scored(self) -> dict[Pair, Score]:
        scored: dict[Pair, Score] = {}
        compared = self.compared(range(len(self.nodes)))
        for number, batch in enumerate(chunked(compared, PAIRS_AT_ONCE)):
            # The weightiest pairs come first.
            budget = self._models.entailment_budget if self._models and number == 0 else 0
            scored.update(self._scores(self.nodes, batch, self.judge(batch, budget)))
        return scored | self._carried_over(scored)

    def compared(self, ranks: Sequence[int]) -> Iterator[Compared]:
        """These nodes, each with its candidates."""
        common, vectors = self.nodes[:MAX_EMBEDDED], None
        if len(common) < 2:
            return
        if self._models:
            vectors = self._models.encode([readable(node.head.text) for node in common])
        for index, found in zip(ranks, self.comparer.own(ranks, vectors), strict=True):
            yield from (Compared((index, each.other), *each[1:]) for each in found)

    def score_unseen(self, nodes: Sequence[Node]) -> dict[Pair, Score]:
        """Here a pair's first position is among the given nodes. It needs no neural model."""
        batch = [
            Compared((index, each.other), *each[1:])
            for index, found in enumerate(self.comparer.unseen(nodes))
            for each in found
        ]
        return dict(self._scores(nodes, batch, self._log_odds(batch)))

    def judge(self, batch: Sequence[Compared], budget: int) -> Numbers:
        """The log-odds of the pairs. Up to `budget` unsure ones gain the feature `entailed`."""
        log_odds = self._log_odds(batch)
        if not (self._models and self._models.entail):
            return log_odds
        worth = {
            index: p * math.log1p(self.nodes[each.pair[0]].count * self.nodes[each.pair[1]].count)
            for index, (each, p) in enumerate(zip(batch, probability(log_odds), strict=True))
            if UNSURE[0] < p < UNSURE[1] and _has_meaning(each.features) and not each.veto
        }
        if asked := nlargest(budget, worth, key=worth.__getitem__):
            entailed = self._entailed([batch[index].pair for index in asked], self._models.entail)
            rows = [batch[index].features for index in asked]
            for row, both_ways in zip(rows, entailed, strict=True):
                row["entailed"] = both_ways
            log_odds[asked] += self._scorer.forests["entailment"].log_odds(rows)
        return log_odds

    def _entailed(self, pairs: Sequence[Pair], entail: Entailer) -> list[float]:
        """Two values are synonyms when a sentence with either entails that with the other.

        The shorter seldom entails the longer, so that is asked first and mostly settles it.
        """
        name = self.knowledge.property_name
        texts = (
            sorted((readable(self.nodes[i].head.text) for i in pair), key=len) for pair in pairs
        )
        sentences = [(f"The {name} is {one}.", f"The {name} is {other}.") for one, other in texts]
        weaker = entail(sentences).copy()
        if (open_ones := np.flatnonzero(weaker > NOT_ENTAILED)).size:
            back = entail([(sentences[index][1], sentences[index][0]) for index in open_ones])
            weaker[open_ones] = np.minimum(weaker[open_ones], back)
        return list(map(float, weaker))

    def _log_odds(self, batch: Sequence[Compared]) -> Numbers:
        rows = [each.features for each in batch]
        by_meaning = np.array(list(map(_has_meaning, rows)), bool)
        log_odds = np.zeros(len(rows))
        stages: dict[Stage, NDArray[np.bool_]] = {"encoder": by_meaning, "fast": ~by_meaning}
        for forest, own in stages.items():
            log_odds[own] = self._scorer.forests[forest].log_odds(list(compress(rows, own)))
        return log_odds

    def _scores(
        self, nodes: Sequence[Node], batch: Sequence[Compared], log_odds: Numbers
    ) -> Iterator[tuple[Pair, Score]]:
        listings, kind = self.comparer.candidates.listings, self.knowledge.thesaurus.kind
        listed: dict[int, tuple[str, ...]] = {}
        for index, ((one, other), _, _) in enumerate(batch if self.knowledge.thesaurus else ()):
            groups = listings(nodes[one]) & listings(self.nodes[other])
            for name in sorted({kind(group) for group in groups} & LISTED.keys()):
                listed[index] = (LISTED[name][0],)
                log_odds[index] += LISTED[name][1]
        for index, (each, p) in enumerate(zip(batch, probability(log_odds).tolist(), strict=True)):
            yield each.pair, Score(p, listed.get(index) or reasons(each.features), each.veto)

    def _carried_over(self, scored: dict[Pair, Score]) -> dict[Pair, Score]:
        """Where Grass is Turf, Asphalt/Grass is Asphalt/Turf."""
        found: dict[Pair, Score] = {}
        for (one, other), score in scored.items():
            if score.veto or score.probability < LIKELY:
                continue
            carried = Score(round(CARRIED_OVER * score.probability, 3), ("synonymous part",))
            pairs = self.comparer.candidates.substitutions(self.nodes[one], self.nodes[other])
            for pair in islice(pairs, MAX_CARRIED):
                known = found.get(pair) or scored.get(pair)
                is_better = not known or known.probability < carried.probability
                if is_better and not self.comparer.vetoes(*(self.nodes[index] for index in pair)):
                    found[pair] = carried
        return found


def _has_meaning(features: Features) -> bool:
    """Whether the models are heard. They make nothing of a mere typo or a word cut short."""
    is_typo = not features["leftover"] and bool(features.get("typo") or features.get("prefix"))
    return "meaning" in features and not (is_typo and features["related_known"] < 2)
