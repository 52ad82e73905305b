"""Each answer is a vote on every pair of nodes that it was shown: the same, or different."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from synograph.mining.advice import Ballot, Keys
from synograph.mining.nodes import Pair


class Vote:
    """A ballot, read against today's nodes. Values that have gone are left out."""

    def __init__(self, ballot: Ballot, positions: Mapping[str, int]) -> None:
        def nodes(keys: Keys) -> set[int]:
            return {positions[key] for key in keys if key in positions}

        self.ballot = ballot
        self.shown = nodes(ballot.keys)
        self.labels, self.placeholders = nodes(ballot.labels), nodes(ballot.placeholders)
        self.broader = [
            (positions[narrow], positions[broad])
            for narrow, broad in ballot.broader
            if narrow in positions and broad in positions
        ]
        groups = list(map(nodes, ballot.groups))
        times = Counter(node for group in groups for node in group)
        # Neither a placeholder nor a value in two groups is the same as another, or different.
        silent = self.placeholders | {node for node in times if times[node] > 1}
        self.groups = [sorted(own) for group in groups if len(own := group - silent) > 1]
        # For each node, the commonest of those that it was put with.
        self.places = {node: node for node in self.shown - silent}
        self.places |= {node: group[0] for group in self.groups for node in group}

    def joined(self) -> Iterator[Pair]:
        return (pair for group in self.groups for pair in combinations(group[::-1], 2))


class Tally(NamedTuple):
    ayes: list[Vote]
    nays: list[Vote]


class Votes:
    def __init__(self, votes: Sequence[Vote]) -> None:
        self._on: dict[int, list[Vote]] = defaultdict(list)
        for vote in votes:
            for node in sorted(vote.shown):
                self._on[node].append(vote)

    def on(self, node: int) -> Sequence[Vote]:
        return self._on.get(node, ())

    def on_both(self, ours: Iterable[int], theirs: Sequence[int]) -> list[Vote]:
        """Quickest if ours are the rarer, since the commonest nodes are in every block."""
        votes = dict.fromkeys(vote for node in ours for vote in self.on(node))
        return [vote for vote in votes if not vote.shown.isdisjoint(theirs)]

    def tally(self, ours: Sequence[int], theirs: Sequence[int]) -> Tally:
        """An answer goes by most of the pairs between two groups that it saw, or abstains."""
        tally = Tally([], [])
        for vote in self.on_both(ours, theirs):
            near, far = (
                [vote.places[node] for node in group if node in vote.places]
                for group in (ours, theirs)
            )
            if margin := 2 * sum(map(far.count, near)) - len(near) * len(far):
                (tally.ayes if margin > 0 else tally.nays).append(vote)
        return tally
