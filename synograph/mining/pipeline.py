"""From the analysis of one property and language to its groups and links.

Only sure links make a group. A link between two groups is a suggestion, and is never applied.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from more_itertools import unique_everseen

from synograph.core.synsets import Group, Link
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.consensus.consensus import Consensus
from synograph.mining.expansion.expand import expand
from synograph.mining.grouping.clusters import Cluster, group_nodes, strongest_first
from synograph.mining.grouping.labels import Confidence, make_group
from synograph.mining.nodes import Pair

VERSION = 3  # raise it with any change to what is mined, and every property is mined again
MAX_SUGGESTIONS = 5  # of commoner groups, for each group


@dataclass(frozen=True)
class Mined:
    groups: list[Group]
    links: list[Link]

    @classmethod
    def joined(cls, parts: Iterable["Mined"]) -> "Mined":
        whole = cls([], [])
        for part in parts:
            whole.groups.extend(part.groups)
            whole.links.extend(part.links)
        return whole

    def count_suggestions(self) -> int:
        owners = {member.key: at for at, each in enumerate(self.groups) for member in each.members}
        return sum(owners.get(link.source) != owners.get(link.target) for link in self.links)


def mine(analysis: Analysis, threshold: float, cluster: Cluster, advice: Advice) -> Mined:
    nodes, knowledge = analysis.nodes, analysis.knowledge
    consensus = Consensus(analysis, advice, threshold)
    said, apart = consensus.same, consensus.apart
    scores = {pair: score for pair, score in analysis.scored.items() if pair not in apart}
    sure = {pair: score.probability for pair, score in scores.items() if score.is_sure(threshold)}
    # A value is a way to write one other, and so is no bridge between two.
    best = {pair: sure[pair] for pair in unique_everseen(strongest_first(sure), lambda p: p[0])}
    advised = {pair: link.weight for pair, link in said.items()}
    parts = group_nodes(analysis, best, threshold, cluster, advised, apart)
    heads = {index: part[0] for part in parts for index in part}

    keys = [node.head.key for node in nodes]
    scored = {
        pair: Link(keys[pair[0]], keys[pair[1]], *score.shown())
        for pair, score in scores.items()
        if score.is_plausible or pair in sure
    }
    inner = [
        link
        for (one, other), link in ({pair: scored[pair] for pair in sure} | said).items()
        if heads[one] == heads[other]
    ]
    links = analysis.rewriter.links + inner
    confidence = Confidence(links)
    # A rare way to write a group may read as a kind, as Asphalt concrete does of Asphalt/Concrete.
    plain = {keys[at] for at, head in heads.items() if nodes[head].parts == 1}
    found = {
        at: [kind for kind in own if kind.of in plain]
        for at, own in analysis.kinds.items()
        if heads[at] == at
    }
    told = consensus.kinds
    kinds = {keys[at]: (*told.get(at, ()), *found.get(at, ())) for at in found.keys() | told}

    def described(indexes: list[int]) -> Group:
        values = (value for index in indexes for value in nodes[index].values)
        members = [replace(v, kinds=kinds[v.key]) if v.key in kinds else v for v in values]
        group = make_group(members, knowledge.language, confidence, consensus.label_among(indexes))
        preferred = (knowledge.thesaurus.preferred(member.norm) for member in group.members)
        if knowledge.thesaurus and (label := next(filter(None, preferred), None)):
            group = replace(group, label=label)
        is_missing = nodes[indexes[0]].placeholder or indexes[0] in consensus.placeholders
        return replace(group, placeholder=True) if is_missing else group

    groups = expand(list(map(described, parts)), analysis.rewriter, knowledge)
    plausible = scored | consensus.unsure | said
    refused = {_between(pair, heads) for pair in apart}
    refused -= {_between(pair, heads) for pair in consensus.unsure}
    sizes = {part[0]: sum(len(nodes[index].values) for index in part) for part in parts}
    return Mined(groups, links + _suggestions(plausible, heads, refused, sizes))


def _suggestions(
    links: Mapping[Pair, Link],
    heads: Mapping[int, int],
    refused: Collection[Pair],
    sizes: Mapping[int, int],
) -> list[Link]:
    """The likeliest link between each two groups, and no more of them than there are values."""
    found: dict[Pair, Link] = {}
    offered: Counter[int] = Counter()
    for pair in strongest_first({pair: link.weight for pair, link in links.items()}):
        between = rarer, commoner = _between(pair, heads)
        is_open = rarer != commoner and between not in found and between not in refused
        if is_open and offered[rarer] < MAX_SUGGESTIONS:
            found[between] = links[pair]
            offered[rarer] += 1
    # Those stay that would put most pairs of values together.
    worth = {pair: link.weight * sizes[pair[0]] * sizes[pair[1]] for pair, link in found.items()}
    return [found[pair] for pair in strongest_first(worth)[: sum(sizes.values())]]


def _between(pair: Pair, heads: Mapping[int, int]) -> Pair:
    ours, theirs = heads[pair[0]], heads[pair[1]]
    return max(ours, theirs), min(ours, theirs)
