"""Communities by Louvain, in this process, for mining without a store."""

from collections.abc import Sequence

from synograph.core.partition import evident_communities


def louvain(edges: Sequence[tuple[int, int, float]]) -> dict[int, int]:
    """Give each node of the positively weighted edges its community."""
    if (evident := evident_communities(edges)) is not None:
        return evident
    import networkx  # late: most columns have only evident communities

    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from(sorted(edges))
    communities = networkx.community.louvain_communities(graph, seed=0)
    return {node: number for number, nodes in enumerate(communities) for node in nodes}
