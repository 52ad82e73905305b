"""Which nodes to show together. Nodes are known by their rank, the commonest first."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from more_itertools import unique_everseen

from synograph.core.partition import Partition

COMMONEST = 20  # shown in every block: most rare values are spellings of a common one
SUBJECTS = 55
SIZE = 90  # the rest is for the subjects' best candidates in other blocks
UNFILLED_AT_ONCE = 50  # keeps the packing linear

Pair = tuple[int, int]


class Layout(NamedTuple):
    shown: list[int]
    subjects: list[int]


def lay_out(
    nodes: Sequence[int], new: Collection[int], probabilities: Mapping[Pair, float]
) -> list[Layout]:
    """Make each new node the subject of one block. `probabilities` has the scorer's candidates."""
    if not new or len(nodes) < 2:
        return []
    if len(nodes) <= SIZE:
        return [Layout(list(nodes), sorted(new))]
    commonest, rest = nodes[:COMMONEST], set(nodes[COMMONEST:])
    best_first = sorted(
        filter(rest.issuperset, probabilities), key=lambda pair: (-probabilities[pair], pair)
    )
    packs = _pack(_clusters(rest.intersection(new), best_first)) or [[]]
    pack_of = {node: number for number, pack in enumerate(packs) for node in pack}
    guests: dict[int, list[int]] = defaultdict(list)
    for one, other in best_first:
        if pack_of.get(one) != pack_of.get(other):
            # The pair meets in the block of its rarer node, or else of its new one.
            host, guest = sorted((one, other), key=lambda node: (node not in pack_of, -node))
            guests[pack_of[host]].append(guest)
    new_commonest = [node for node in commonest if node in new]
    return [
        Layout(
            list(islice(unique_everseen(chain(commonest, pack, guests[number], nodes)), SIZE)),
            pack if number else new_commonest + pack,
        )
        for number, pack in enumerate(packs)
    ]


def _clusters(nodes: set[int], best_first: Sequence[Pair]) -> list[list[int]]:
    """Grown along the best pairs, so that only weak ones are cut. The commonest come first."""
    clusters: Partition[int] = Partition()
    for pair in filter(nodes.issuperset, best_first):
        clusters.join_unless(*pair, lambda ours, theirs: len(ours) + len(theirs) > SUBJECTS)
    # A part lists its nodes as they were joined, which puts alike ones side by side.
    return sorted(
        (clusters.part(node) for node in nodes if clusters.part(node)[0] == node), key=min
    )


def _pack(clusters: Sequence[list[int]]) -> list[list[int]]:
    packs: list[list[int]] = []
    for cluster in clusters:
        roomy = (each for each in packs[-UNFILLED_AT_ONCE:] if len(each) + len(cluster) <= SUBJECTS)
        if pack := next(roomy, None):
            pack += cluster
        else:
            packs.append(list(cluster))
    return packs
