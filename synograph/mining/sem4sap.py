"""The mining method of "Sem4SAP", as the paper gives it (equations 2 to 4, and section 3.3)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from synograph.core.properties import Property
from synograph.core.synsets import Link, Value, commonest_first
from synograph.mining.advice import NO_ADVICE, Advice
from synograph.mining.analysis import Analysis, Encoder
from synograph.mining.expansion.expand import expand
from synograph.mining.grouping.clusters import Cluster
from synograph.mining.grouping.labels import Confidence, make_group
from synograph.mining.knowledge import Knowledge
from synograph.mining.miner import Miner
from synograph.mining.pieces import piece_frequencies, pieces, top_by_pcp
from synograph.mining.pipeline import Mined

MAX_VALUES = 300  # the commonest; the graph is complete, so the rest stay alone
DROPPED_SHARE = 0.4
STORED_LINKS = 3  # the strongest of each value; Louvain is given them all
REASON = "TS x DRS"

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Factors:
    """The paper's ablations each leave one out."""

    frequency: bool = True
    text: bool = True
    embedding: bool = True


WHOLE = Factors()


@dataclass(frozen=True, kw_only=True)
class Sem4sapMiner(Miner):
    splits_lists: ClassVar[bool] = False
    scores_pairs: ClassVar[bool] = False

    factors: Factors = WHOLE

    @property
    def embeds(self) -> bool:
        return True

    def selected(self, properties: Sequence[Property]) -> Sequence[Property]:
        return top_by_pcp(properties)

    def group(self, analysis: Analysis, advice: Advice = NO_ADVICE) -> Mined:
        encode = self.encoder(analysis.knowledge.language)
        return _mine(analysis, self.cluster, encode, self.factors)


def _mine(analysis: Analysis, cluster: Cluster, encode: Encoder, factors: Factors) -> Mined:
    knowledge = analysis.knowledge
    ranked = sorted((each for node in analysis.nodes for each in node.values), key=commonest_first)
    linked = [value for value in ranked[:MAX_VALUES] if value.text]
    similarity = similarities(linked, encode, factors) if len(linked) > 1 else np.zeros((0, 0))
    rarer, commoner = np.tril_indices(len(similarity), -1)
    strongest = np.argsort(similarity[rarer, commoner], kind="stable")[
        int(DROPPED_SHARE * len(rarer)) :
    ]
    edges = [
        (a, b, float(similarity[a, b]))
        for a, b in zip(rarer[strongest].tolist(), commoner[strongest].tolist(), strict=True)
        if similarity[a, b] > 0
    ]
    community = cluster(edges + _lexicon_edges(linked, knowledge))

    communities = {value.key: community[i] for i, value in enumerate(linked) if i in community}
    members: dict[int | str, list[Value]] = defaultdict(list)
    for value in ranked:
        members[communities.get(value.key, value.key)].append(value)
    inner = [edge for edge in edges if community[edge[0]] == community[edge[1]]]
    links = _strongest_links(inner, linked)
    confidence = Confidence(links)
    groups = [make_group(each, knowledge.language, confidence) for each in members.values()]
    return Mined(expand(groups, analysis.rewriter, knowledge), links)


def similarities(values: Sequence[Value], encode: Encoder, factors: Factors) -> Matrix:
    frequencies = piece_frequencies((value.text, value.count) for value in values)
    columns = {piece: column for column, piece in enumerate(frequencies)}
    cells = [
        (row, columns[piece])
        for row, v in enumerate(values)
        for piece in sorted(set(pieces(v.text)))
    ]
    has = csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    weighted = has.multiply(list(frequencies.values())).tocsr() if factors.frequency else has

    similarity = np.ones((len(values), len(values)))
    if factors.text:
        shared = (weighted @ has.T).toarray()
        own = shared.diagonal()
        similarity *= shared / (own[:, None] + own - shared)
    if factors.embedding:
        vectors = weighted @ encode(list(frequencies))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        similarity *= (vectors @ vectors.T).clip(0)
    return similarity.round(3)


def _lexicon_edges(values: Sequence[Value], knowledge: Knowledge) -> list[tuple[int, int, float]]:
    """An entry that lists several of the values is one more node, linked to them at full weight."""
    texts = [value.text.casefold() for value in values]
    entries: dict[int | frozenset[str], list[int]] = defaultdict(list)
    for index, (value, text) in enumerate(zip(values, texts, strict=True)):
        in_wordnet = sorted(knowledge.dictionary.synonyms(text).intersection(texts))
        for group in knowledge.thesaurus.groups(value.norm):
            entries[group].append(index)
        for synonym in in_wordnet:
            entries[frozenset((text, synonym))].append(index)
    shared = (indexes for indexes in entries.values() if len(indexes) > 1)
    return [(node, index, 1.0) for node, each in enumerate(shared, len(values)) for index in each]


def _strongest_links(
    edges: Sequence[tuple[int, int, float]], values: Sequence[Value]
) -> list[Link]:
    """The edges come weakest first."""
    by_source: dict[int, list[Link]] = defaultdict(list)
    for source, target, weight in reversed(edges):
        if len(by_source[source]) < STORED_LINKS:
            by_source[source].append(
                Link(values[source].key, values[target].key, weight, (REASON,))
            )
    return [link for links in by_source.values() for link in links]
