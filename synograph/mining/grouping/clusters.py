"""From sure links to groups, within which nothing is vetoed and the scores stay high."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import product
from statistics import fmean

from synograph.core.partition import Partition
from synograph.mining.analysis import Analysis
from synograph.mining.nodes import Pair

# Louvain: from weighted edges to each of their nodes' community.
Cluster = Callable[[Sequence[tuple[int, int, float]]], Mapping[int, int]]

MEAN_SHARE = 0.9  # of the threshold, for the mean score between two groups, by facts
ACROSS_COMMUNITIES = 0.9


def group_nodes(
    analysis: Analysis,
    links: Mapping[Pair, float],
    threshold: float,
    cluster: Cluster,
    advised: Mapping[Pair, float],
    apart: Collection[Pair],
) -> list[list[int]]:
    """Louvain can join opposites through a third node, so its communities are built anew.

    `advised` links come first and pass the vetoes, but not that of different IRIs, which an adviser
    does not see. Nothing brings together what is `apart`.
    """
    nodes, vetoes = analysis.nodes, analysis.vetoes
    community = cluster([(*pair, weight) for pair, weight in {**links, **advised}.items()])
    probabilities: dict[int, dict[int, float]] = defaultdict(dict)
    for (one, other), score in analysis.scored.items():
        if one in community and other in community:
            probabilities[one][other] = probabilities[other][one] = score.probability
    barred: dict[int, set[int]] = defaultdict(set)
    for one, other in apart:
        barred[one].add(other)
        barred[other].add(one)
    groups: Partition[int] = Partition()

    def kept_apart(smaller: list[int], larger: list[int]) -> bool:
        return all(any(nodes[each].iri for each in part) for part in (smaller, larger)) or any(
            groups.together(far, larger[0]) for near in smaller for far in barred[near]
        )

    def forbidden(smaller: list[int], larger: list[int]) -> bool:
        between = [
            (probability, nodes[near].count * nodes[far].count)
            for near in smaller
            for far, probability in probabilities[near].items()
            if groups.together(far, larger[0])
        ]
        scores, facts = zip(*between, strict=True)
        return (
            kept_apart(smaller, larger)
            or fmean(scores, facts) < MEAN_SHARE * threshold
            or any(vetoes(nodes[one], nodes[other]) for one, other in product(smaller, larger))
        )

    for pair in strongest_first(advised):
        groups.join_unless(*pair, kept_apart)
    # Modularity also cuts a large group of true synonyms, which only a strong link may mend.
    for one, other in strongest_first(links):
        if community[one] == community[other] or links[one, other] >= ACROSS_COMMUNITIES:
            groups.join_unless(one, other, forbidden)
    parts: dict[int, list[int]] = defaultdict(list)
    for index in range(len(nodes)):
        parts[groups.part(index)[0]].append(index)
    return list(parts.values())


def strongest_first(links: Mapping[Pair, float]) -> list[Pair]:
    return sorted(links, key=lambda pair: (-links[pair], pair[::-1]))
