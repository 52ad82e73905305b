import random
from itertools import combinations

from synograph.graph.louvain import louvain


def partition(communities):
    return {
        frozenset(node for node in communities if communities[node] == community)
        for community in communities.values()
    }


def test_two_cliques_with_a_weak_bridge_come_apart(example):
    cliques = [(a, b, 1.0) for nodes in ((0, 1, 2), (3, 4, 5)) for a, b in combinations(nodes, 2)]
    communities = louvain(example.workspace.database(), [*cliques, (2, 3, 0.1)])
    assert partition(communities) == {frozenset({0, 1, 2}), frozenset({3, 4, 5})}


def test_the_order_of_the_edges_does_not_matter(example):
    seeded = random.Random(1)
    pairs = seeded.sample(list(combinations(range(60), 2)), 150)
    edges = [(a, b, seeded.random()) for a, b in pairs]
    database = example.workspace.database()
    assert partition(louvain(database, edges)) == partition(louvain(database, edges[::-1]))
