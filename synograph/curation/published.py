"""A property as it is published, indexed for asking about it."""

from collections.abc import Iterable, Sequence

from synograph.core.paths import Edge
from synograph.core.synsets import Link, Synset
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import Decision


class PublishedProperty:
    def __init__(
        self, synsets: Sequence[Synset], links: Iterable[Link], decisions: Sequence[Decision]
    ) -> None:
        self.synsets = synsets
        self.decisions = decisions
        self.constraints = Constraints(decisions)
        self.values = {value.key: value for synset in synsets for value in synset.members}
        self.owners = {value.key: synset for synset in synsets for value in synset.members}
        # A build may be writing.
        self.links = [a for a in links if a.source in self.values and a.target in self.values]
        self.edges = [
            Edge(link.source, link.target, link.weight, link.reasons)
            for link in sorted(
                self.links, key=lambda link: (link.source, link.target, link.reasons)
            )
        ]
        self.inner_edges: dict[str, list[Edge[tuple[str, ...]]]] = {}  # by synset id
        for edge in self.edges:
            if self.owners[edge.one] is self.owners[edge.other]:
                self.inner_edges.setdefault(self.owners[edge.one].id, []).append(edge)

    def edges_within(self, *synsets: Synset) -> list[Edge[tuple[str, ...]]]:
        """A chain of suggestions through a third synset is no evidence."""
        keys = {value.key for synset in synsets for value in synset.members}
        return [edge for edge in self.edges if edge.one in keys and edge.other in keys]
