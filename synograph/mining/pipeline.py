"""The default method: from the analysis of one property and language to groups and links."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from synograph.core.synsets import Group, Link
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.expansion.expand import expand
from synograph.mining.grouping.clusters import Cluster, group_nodes
from synograph.mining.grouping.labels import Confidence, make_group
from synograph.mining.nodes import Pair

VERSION = 2  # raise it with any change to what is mined, and every property is mined again


@dataclass(frozen=True)
class Mined:
    groups: list[Group]
    links: list[Link]


def mine(analysis: Analysis, threshold: float, cluster: Cluster, advice: Advice) -> Mined:
    nodes, knowledge = analysis.nodes, analysis.knowledge
    said = {
        pair: link
        for link in advice.same
        for pair in _pairs(analysis, [(link.source, link.target)])
    }
    apart = set(_pairs(analysis, advice.different))
    sure = {
        pair: score
        for pair, score in analysis.scored.items()
        if score.probability >= threshold
        and not score.veto
        and pair not in said
        and pair not in apart
    }
    links = analysis.rewriter.links + [
        Link(nodes[one].head.key, nodes[other].head.key, score.probability, score.reasons)
        for (one, other), score in sure.items()
    ]
    links += said.values()
    confidence = Confidence(links)
    probabilities = {pair: score.probability for pair, score in sure.items()}
    advised = {pair: link.weight for pair, link in said.items()}
    placeholders = set(advice.placeholders)

    def described(indexes: list[int]) -> Group:
        members = [value for index in indexes for value in nodes[index].values]
        group = make_group(members, knowledge.language, confidence)
        preferred = (knowledge.thesaurus.preferred(member.norm) for member in group.members)
        suggested = (advice.labels.get(member.key) for member in group.members)
        first = nodes[indexes[0]]
        return replace(
            group,
            label=next(filter(None, (*preferred, *suggested)), group.label),
            placeholder=first.placeholder or first.head.key in placeholders,
        )

    groups = list(
        map(described, group_nodes(analysis, probabilities, threshold, cluster, advised, apart))
    )
    return Mined(expand(groups, analysis.rewriter, knowledge), links)


def _pairs(analysis: Analysis, keys: Iterable[tuple[str, str]]) -> Iterator[Pair]:
    """The nodes of those values that are of this language, and that the rewrites left apart."""
    positions = analysis.positions
    for one, other in keys:
        if one in positions and other in positions and positions[one] != positions[other]:
            yield max(positions[one], positions[other]), min(positions[one], positions[other])
