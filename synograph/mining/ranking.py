"""Rank the groups that a text may mean. Unlike `resolve`, it also offers what is not sure."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Generic, NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from synograph.core.synsets import Value
from synograph.mining.analysis import Analysis
from synograph.mining.nodes import Node
from synograph.mining.resolver import G, Resolver
from synograph.mining.rules.vetoes import CERTAIN
from synograph.text.abbreviations import initials
from synograph.text.markup import readable

MAX_COMPARED = 20_000  # the commonest nodes; the scorer's indexes reach the rest
NEAREST = 15  # by each kind of likeness
# What each kind of likeness is worth at its best, and the likeness from which it counts.
LETTERS, MEANING, INITIALS = 0.3, 0.4, 0.4
MIN_LETTERS, MIN_MEANING = 0.55, 0.3
VETOED = 0.2  # of the likeness to an opposite
UNSURE = 0.95  # of the threshold, which only a sure match may reach


class Ranked(NamedTuple, Generic[G]):
    synset: G
    score: float
    reasons: tuple[str, ...]


def rank(resolver: Resolver[G], text: str, first: int) -> list[Ranked[G]]:
    """Each piece of evidence takes away a share of the doubt that the others leave."""
    if not text.strip():
        return []
    (options,) = resolver.options([text], most=first + NEAREST)
    groups = {id(each.synset): each.synset for each in options}
    evidence: dict[int, dict[tuple[str, ...], float]] = defaultdict(dict)
    for group, score in options:
        probability, reasons = score.shown()
        evidence[id(group)][reasons] = probability
    for analysis in resolver.analyses:
        asked = analysis.rewriter.reduce(Value("", text, 1))
        for node, weight, reason in _alike(asked, analysis):
            group = resolver.group_of(node)
            own = evidence[id(groups.setdefault(id(group), group))]
            weight *= VETOED if analysis.vetoes(asked, node) in CERTAIN else 1
            own[reason,] = max(own.get((reason,), 0), weight)

    def ranked(group: G) -> Ranked[G]:
        own = evidence[id(group)]
        doubt = math.prod(1 - weight for weight in own.values())
        reasons = dict.fromkeys(r for each in sorted(own, key=lambda e: -own[e]) for r in each)
        return Ranked(group, round(UNSURE * resolver.threshold * (1 - doubt), 3), tuple(reasons))

    sure = [Ranked(g, *s.shown()) for g, s in options[:1] if s.is_sure(resolver.threshold)]
    rest = (ranked(each) for each in groups.values() if not sure or each is not sure[0].synset)
    return [*sure, *sorted(rest, key=lambda each: (-each.score, -each.synset.count))][:first]


def _alike(asked: Node, analysis: Analysis) -> Iterator[tuple[Node, float, str]]:
    nodes = analysis.nodes[:MAX_COMPARED]
    texts = [node.text for node in nodes]
    for _, ratio, at in process.extract(
        asked.text, texts, scorer=fuzz.WRatio, limit=NEAREST, score_cutoff=100 * MIN_LETTERS
    ):
        yield nodes[at], LETTERS * _strength(ratio / 100, MIN_LETTERS), "similar spelling"
    shorts = {asked.text[0], *initials(asked.words)} - {asked.text}
    for node in nodes:
        if node.text in shorts or (
            node.text[:1] == asked.text[:1] and asked.text in initials(node.words)
        ):
            yield node, INITIALS, "initials"
    if analysis.encode:
        cosines = analysis.embeddings @ analysis.encode([readable(asked.head.text)])[0]
        for at in np.argsort(-cosines)[:NEAREST].tolist():
            if cosines[at] > MIN_MEANING:
                yield nodes[at], MEANING * _strength(float(cosines[at]), MIN_MEANING), "embedding"


def _strength(likeness: float, least: float) -> float:
    return min(1, (likeness - least) / (1 - least)) ** 2
