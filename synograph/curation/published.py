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
        self.edges = [
            Edge(link.source, link.target, link.weight, link.reasons)
            for link in sorted(links, key=lambda link: (link.source, link.target, link.reasons))
            if link.source in self.values and link.target in self.values  # a build may be writing
        ]
        self.inner_edges: dict[str, list[Edge[tuple[str, ...]]]] = {}  # by synset id
        for edge in self.edges:
            if self.owners[edge.one] is self.owners[edge.other]:
                self.inner_edges.setdefault(self.owners[edge.one].id, []).append(edge)

    def obstacle(self, one: Synset, other: Synset) -> Decision | None:
        """A decision that keeps two synsets apart."""
        ours, theirs = ([value.key for value in each.members] for each in (one, other))
        ignored = self.constraints.ignored
        return (
            ignored.get(ours[0]) or ignored.get(theirs[0]) or self.constraints.barrier(ours, theirs)
        )
