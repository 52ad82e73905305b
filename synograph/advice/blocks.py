"""Which nodes to show together. Nodes are known by their rank, the commonest first.

A block has SIZE places. A node takes one, or more if its text is long.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from more_itertools import unique_everseen

from synograph.advice.questions import tokens_of
from synograph.core.partition import Partition
from synograph.core.synsets import Value

COMMONEST = 20  # shown in every block: most rare values are spellings of a common one
SUBJECTS = 55
SIZE = 90  # the rest is for the subjects' best candidates in other blocks
# Tokens for a block's values. With the instructions and an answer, they fit a context of 4,096.
ROOM = 2300
UNFILLED_AT_ONCE = 50  # keeps the packing linear

Pair = tuple[int, int]
Places = Mapping[int, float]  # in the order of the ranks


class Layout(NamedTuple):
    shown: list[int]
    subjects: list[int]


def places_of(value: Value, room: float) -> float:
    return max(1, tokens_of(value) * SIZE / room)


def lay_out(
    places: Places, new: Collection[int], probabilities: Mapping[Pair, float]
) -> list[Layout]:
    """Make each new node the subject of one block. `probabilities` has the scorer's candidates."""
    nodes = list(places)

    def size(some: Iterable[int]) -> float:
        return sum(map(places.__getitem__, some))

    if not new or len(nodes) < 2:
        return []
    if size(nodes) <= SIZE:
        return [Layout(nodes, sorted(new))]
    commonest = filled(nodes[:1], nodes, places, COMMONEST)
    rest = set(nodes[len(commonest) :])
    best_first = sorted(
        filter(rest.issuperset, probabilities), key=lambda pair: (-probabilities[pair], pair)
    )
    packs = _pack(_clusters(rest.intersection(new), best_first, size), size) or [[]]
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
            filled(commonest + pack, chain(guests[number], nodes), places),
            pack if number else new_commonest + pack,
        )
        for number, pack in enumerate(packs)
    ]


def filled(
    first: Sequence[int], others: Iterable[int], places: Places, size: float = SIZE
) -> list[int]:
    """The first nodes, and as many of the others as fit."""
    shown = list(first)
    size -= sum(map(places.__getitem__, shown))
    for node in unique_everseen(node for node in others if node not in first):
        size -= places[node]
        if size < 0:
            break
        shown.append(node)
    return shown


def together(sets: Iterable[Collection[int]], places: Places) -> list[list[int]]:
    """Blocks such that each set is whole in one of them."""
    blocks: list[set[int]] = []
    for nodes in sets:
        if any(block.issuperset(nodes) for block in blocks[-UNFILLED_AT_ONCE:]):
            continue
        if blocks and sum(map(places.__getitem__, blocks[-1].union(nodes))) <= SIZE:
            blocks[-1].update(nodes)
        else:
            blocks.append(set(nodes))
    return list(map(sorted, blocks))


def _clusters(
    nodes: set[int], best_first: Sequence[Pair], size: Callable[[list[int]], float]
) -> list[list[int]]:
    """Grown along the best pairs, so that only weak ones are cut. The commonest come first."""
    clusters: Partition[int] = Partition()
    for pair in filter(nodes.issuperset, best_first):
        clusters.join_unless(*pair, lambda ours, theirs: size(ours + theirs) > SUBJECTS)
    # A part lists its nodes as they were joined, which puts alike ones side by side.
    return sorted(
        (clusters.part(node) for node in nodes if clusters.part(node)[0] == node), key=min
    )


def _pack(clusters: Sequence[list[int]], size: Callable[[list[int]], float]) -> list[list[int]]:
    packs: list[list[int]] = []
    free: list[float] = []
    for cluster in clusters:
        needed, latest = size(cluster), range(len(packs))[-UNFILLED_AT_ONCE:]
        number = next((each for each in latest if needed <= free[each]), len(packs))
        if number == len(packs):
            packs.append([])
            free.append(SUBJECTS)
        packs[number] += cluster
        free[number] -= needed
    return packs
