"""One language's values, reduced to nodes, with a score for each candidate pair of them.

Links, suggestions, the adviser's questions and `resolve` all start from this.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from more_itertools import sliced

from synograph.core.garbage import fewer_collections
from synograph.core.progress import Advance
from synograph.core.synsets import Kind, Value
from synograph.mining.hierarchy import find_kinds
from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, Pair
from synograph.mining.rules.rewrites import Rewriter
from synograph.mining.rules.vetoes import CERTAIN, DOUBTS, Veto, Vetoes
from synograph.mining.scoring.comparison import Comparer, Comparison
from synograph.mining.scoring.features import measure, reasons
from synograph.mining.scoring.model import Scorer, probability
from synograph.mining.scoring.neighbours import Floats
from synograph.text.markup import readable

Encoder = Callable[[Sequence[str]], Floats]  # a row of unit length for each text

MAX_EMBEDDED = 3000  # the commonest nodes; the rest are scored as under --fast
NO_EMBEDDINGS = np.zeros((0, 1), np.float32)
NODES_AT_ONCE = 1000
PLAUSIBLE = 0.02  # the probability from which a pair is worth suggesting
LIKELY = 0.5
VETOED = 0.6  # of a pair's probability, which the scorer gives without knowing of most vetoes
CARRIED_OVER = 0.97  # of a pair's probability, to a longer pair that differs by just those two
MAX_CARRIED = 20
# Evidence that the labelled columns have too little of to fit it: a reason, and log-odds.
LISTED = {"redirects": ("redirect", 5.0), "cilin": ("Cilin", 1.5)}
PLAIN = 2.0


class Score(NamedTuple):
    probability: float
    reasons: tuple[str, ...]  # none unless it is plausible
    veto: Veto | None = None

    def is_sure(self, threshold: float) -> bool:
        return self.probability >= threshold and not self.veto

    @property
    def is_plausible(self) -> bool:
        return self.probability >= PLAUSIBLE and self.veto not in CERTAIN

    def shown(self) -> tuple[float, tuple[str, ...]]:
        """The probability and the reasons, with any veto counted in both."""
        if not self.veto:
            return self.probability, self.reasons
        return round(VETOED * self.probability, 3), (*self.reasons, f"vetoed for {self.veto}")


class Slice(NamedTuple):
    """The scores of some nodes' candidates, and those that carry over from them to longer pairs."""

    scored: dict[Pair, Score]
    carried: dict[Pair, Score]


class Analysis:
    """Each part is worked out when first needed."""

    def __init__(
        self, values: Sequence[Value], knowledge: Knowledge, scorer: Scorer, encode: Encoder | None
    ) -> None:
        self.knowledge = knowledge
        self.rewriter = Rewriter(values, knowledge)
        self.nodes = self.rewriter.nodes
        self.positions = {
            v.key: index for index, node in enumerate(self.nodes) for v in node.values
        }
        self._scorer, self.encode = scorer, encode

    @cached_property
    def vetoes(self) -> Vetoes:
        return Vetoes(self.nodes, self.knowledge)

    @cached_property
    def comparer(self) -> Comparer:
        return Comparer(self.nodes, self.knowledge, self.vetoes)

    @cached_property
    def kinds(self) -> dict[int, list[Kind]]:
        return find_kinds(self.nodes, self.knowledge)

    @cached_property
    def scored(self) -> dict[Pair, Score]:
        """Of every candidate pair."""
        return _joined([self.score_slice(0, 1)])

    def adopt(self, slices: Sequence[Slice]) -> None:
        """Take `scored` from all the slices, in any order and wherever they were scored."""
        self.scored = _joined(slices)

    def score_slice(self, number: int, slices: int, advance: Advance = lambda _: None) -> Slice:
        """However the nodes are sliced, the scores are the same. `advance` is told of values."""
        start, end = (len(self.nodes) * at // slices for at in (number, number + 1))
        scored: dict[Pair, Score] = {}
        with fewer_collections():
            for ranks in sliced(range(start, end), NODES_AT_ONCE):
                scored |= self.score(ranks)
                advance(sum(len(self.nodes[rank].values) for rank in ranks))
        return Slice(scored, self._carried_over(scored))

    def score(self, ranks: Sequence[int]) -> dict[Pair, Score]:
        """These nodes, each with its candidates."""
        return {
            pair: score for batch in self.compared(ranks) for pair, score in self._scores(batch)
        }

    def compared(self, ranks: Sequence[int]) -> Iterator[list[Comparison]]:
        for some in sliced(ranks, NODES_AT_ONCE) if self.nodes[1:] else ():
            embeddings = self.embeddings if some[0] < MAX_EMBEDDED else NO_EMBEDDINGS
            yield self.comparer([self.nodes[rank] for rank in some], some, embeddings)

    def score_unseen(self, nodes: Sequence[Node]) -> dict[Pair, Score]:
        """Here a pair's first position is among the given nodes. It needs no neural model."""
        known = len(self.nodes)
        scored: dict[Pair, Score] = {}
        for some in sliced(range(len(nodes)), NODES_AT_ONCE):
            ranks = [known + at for at in some]
            batch = self.comparer([nodes[at] for at in some], ranks, NO_EMBEDDINGS)
            scored |= {(rank - known, other): score for (rank, other), score in self._scores(batch)}
        return scored

    @cached_property
    def embeddings(self) -> Floats:
        if not self.encode:
            return NO_EMBEDDINGS
        return self.encode([readable(node.head.text) for node in self.nodes[:MAX_EMBEDDED]])

    def _scores(self, batch: Sequence[Comparison]) -> Iterator[tuple[Pair, Score]]:
        table = measure(batch)
        log_odds = self._scorer.log_odds(table)
        listed = {
            row: found for row, each in enumerate(batch) if (found := self._further_evidence(each))
        }
        for row, (_, gain) in listed.items():
            log_odds[row] += gain
        for row, (each, p) in enumerate(zip(batch, probability(log_odds).tolist(), strict=True)):
            if row in listed:
                veto = None if each.veto in DOUBTS else each.veto
                yield each.pair, Score(p, listed[row][:1], veto)
            else:
                yield each.pair, Score(p, reasons(table[row]) if p >= PLAUSIBLE else (), each.veto)

    def _further_evidence(self, pair: Comparison) -> tuple[str, float] | None:
        if reason := pair.usage.typos.plain_reason(pair.words, pair.rarer, pair.commoner):
            return reason, PLAIN
        if not (thesaurus := self.knowledge.thesaurus):
            return None
        listings = self.comparer.candidates.listings
        kinds = set(map(thesaurus.kind, listings(pair.rarer) & listings(pair.commoner)))
        return next((found for kind, found in LISTED.items() if kind in kinds), None)

    def _carried_over(self, scored: dict[Pair, Score]) -> dict[Pair, Score]:
        """Where Grass is Turf, Asphalt/Grass is Asphalt/Turf."""
        found: dict[Pair, Score] = {}
        for (one, other), score in scored.items():
            if not score.is_sure(LIKELY):
                continue
            carried = Score(round(CARRIED_OVER * score.probability, 3), ("synonymous part",))
            pairs = self.comparer.candidates.substitutions(self.nodes[one], self.nodes[other])
            for pair in islice(pairs, MAX_CARRIED):
                is_better = pair not in found or found[pair].probability < carried.probability
                if is_better and not self.vetoes(*(self.nodes[index] for index in pair)):
                    found[pair] = carried
        return found


def _joined(slices: Sequence[Slice]) -> dict[Pair, Score]:
    scored = {pair: score for each in slices for pair, score in each.scored.items()}
    carried = (item for each in slices for item in each.carried.items())
    for pair, score in sorted(carried, key=lambda item: (item[0], item[1].probability)):
        if pair not in scored or not scored[pair].is_sure(score.probability):
            scored[pair] = score
    return scored
