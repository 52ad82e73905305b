"""From the answers about one language of a property to what is confirmed, and what is in doubt."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, product
from typing import NamedTuple

from more_itertools import partition, unique_everseen

from synograph.core.partition import Partition
from synograph.core.synsets import Kind, Link
from synograph.mining.advice import Advice
from synograph.mining.analysis import Analysis
from synograph.mining.consensus.checks import is_sound
from synograph.mining.consensus.standards import STRONGEST, SUPPORTED, USUAL, Standard
from synograph.mining.consensus.votes import Tally, Vote, Votes
from synograph.mining.nodes import Pair

WEIGHT = 0.97  # of what is confirmed
UNTRUSTED_WEIGHT = 0.25
MIN_COMMON_FACTS, MIN_COMMON_SHARE = 5, 0.01
MAX_CONFIRMATIONS = 3  # of one claim
MAX_LACKING = 2  # a claim that lacks more has been refused

Nodes = Sequence[int]


class Claim(NamedTuple):
    """That two groups are one, or that one is a kind of the other. Each is known by its head."""

    pair: Pair
    tally: Tally
    lacks: int  # confirmations
    # Any rare value may be an instruction, so two common ones must be joined once without them.
    needs_common_company: bool = False


class Consensus:
    """The order of the answers does not matter. Each part is worked out when first needed."""

    def __init__(self, analysis: Analysis, advice: Advice, threshold: float) -> None:
        self._analysis, self._threshold, self._nodes = analysis, threshold, analysis.nodes
        read = (Vote(ballot, analysis.positions) for ballot in advice)
        votes = [vote for vote in read if vote.shown]
        unsound, sound = map(list, partition(lambda vote: is_sound(vote, analysis), votes))
        self.set_aside = [vote.ballot for vote in unsound]
        self._hints, self._trusted = map(list, partition(lambda vote: vote.ballot.trusted, sound))
        self._votes, self._asked = Votes(self._trusted), Votes(votes)
        self._common = max(MIN_COMMON_FACTS, MIN_COMMON_SHARE * sum(n.count for n in self._nodes))
        self._is_vetoed = cache(self._find_veto)

    @cached_property
    def same(self) -> dict[Pair, Link]:
        """From each node to the head of its group."""
        links = {}
        for head, *others in map(sorted, self._groups.parts()):
            for node in others:
                rest = [each for each in (head, *others) if each != node]
                backers = (v for v in self._votes.on(node) if any(node in g for g in v.groups))
                ayes = self._votes.tally([node], rest).ayes or backers
                links[node, head] = self._link((node, head), WEIGHT, ayes)
        return links

    @cached_property
    def apart(self) -> set[Pair]:
        """Pairs that most answers did not join, and so the scorer may not."""
        margins: Counter[Pair] = Counter()
        for vote in self._trusted:
            if not vote.ballot.idle:
                margins.update(combinations(sorted(vote.places, reverse=True), 2))
            margins.subtract(list(vote.joined()) * (1 if vote.ballot.idle else 2))
        together = self._groups.together
        return {pair for pair, margin in margins.items() if margin > 0 and not together(*pair)}

    @cached_property
    def unsure(self) -> dict[Pair, Link]:
        """Suggestions: joins that are not confirmed, and sure links that only one answer split."""
        links = {
            pair: self._link(pair, UNTRUSTED_WEIGHT, [vote])
            for vote in self._hints
            for pair in ((node, group[0]) for group in vote.groups for node in group[1:])
            if not (self._votes.on_both(pair[:1], pair[1:]) or self._groups.together(*pair))
        }
        for pair, claim in self._unconfirmed.items():
            ayes, nays = claim.tally
            weight = round(max(1, len(ayes)) / (len(ayes) + len(nays) + 1), 2)
            if ayes:
                links[pair] = self._link(pair, weight, ayes)
            elif len(nays) == 1 and self._is_sure(pair):
                reasons = (*self._analysis.scored[pair].reasons, "kept apart by one answer")
                links[pair] = Link(*self._keys(pair), weight, reasons)
        return links

    @cached_property
    def kinds(self) -> dict[int, list[Kind]]:
        """For each node, what it is confirmed to be a kind of."""
        kinds = defaultdict(list)
        for claim in self._kinds:
            if not claim.lacks:
                link = self._link(claim.pair, WEIGHT, claim.tally.ayes)
                kinds[claim.pair[0]].append(Kind(link.target, WEIGHT, ", ".join(link.reasons)))
        return kinds

    @cached_property
    def placeholders(self) -> set[int]:
        return {claim.pair[0] for claim in self._missing if not claim.lacks}

    @cached_property
    def open(self) -> list[Claim]:
        """Those that are worth asking about again."""

        def is_open(claim: Claim) -> bool:
            asked = self._asked.on_both(*map(self._groups.part, claim.pair))
            tries = sum(vote.ballot.confirms and vote.ballot.trusted for vote in asked)
            is_refused = len(claim.tally.nays) > len(claim.tally.ayes) + 1
            return not is_refused and 0 < claim.lacks <= min(MAX_LACKING, MAX_CONFIRMATIONS - tries)

        return list(filter(is_open, (*self._unconfirmed.values(), *self._kinds, *self._missing)))

    def label_among(self, nodes: Nodes) -> Collection[str]:
        """The keys of the node that most answers took for the label, if any."""
        if not self._trusted:
            return ()
        named = Counter(n for n in nodes for vote in self._votes.on(n) if n in vote.labels)
        return {v.key for node, _ in named.most_common(1) for v in self._nodes[node].values}

    def head(self, node: int) -> int:
        return min(self._groups.part(node))

    @cached_property
    def _proposed(self) -> list[Pair]:
        """The best backed first."""
        ayes = Counter(pair for vote in self._trusted for pair in vote.joined())

        def backing(pair: Pair) -> tuple[int, Pair]:
            return len(self._votes.on_both(pair[:1], pair[1:])) - 2 * ayes[pair], pair[::-1]

        return sorted(ayes, key=backing)

    @cached_property
    def _groups(self) -> Partition[int]:
        """A join changes the tallies, so what failed is tried again once its groups have grown."""
        groups: Partition[int] = Partition()
        refused: set[tuple[int, ...]] = set()
        has_grown = True
        while has_grown:
            has_grown = False
            for pair in self._proposed:
                ours, theirs = map(groups.part, pair)
                state = ours[0], len(ours), theirs[0], len(theirs)
                if ours[0] == theirs[0] or state in refused:
                    continue
                if self._joining(ours, theirs).lacks:
                    refused.add(state)
                else:
                    groups.join(*pair)
                    has_grown = True
        return groups

    @cached_property
    def _unconfirmed(self) -> dict[Pair, Claim]:
        """One for each two groups, by the best backed pair between them."""
        scored = sorted(self._analysis.scored) if self._trusted else ()
        split = (pair for pair in scored if self._is_sure(pair) and pair in self.apart)
        pairs = (pair for pair in (*self._proposed, *split) if not self._groups.together(*pair))
        return {
            pair: self._joining(*map(self._groups.part, pair))
            for pair in unique_everseen(pairs, lambda pair: frozenset(map(self.head, pair)))
        }

    @cached_property
    def _kinds(self) -> list[Claim]:
        """A first answer need not name every kind, so only a confirmation can be against one."""
        said = {
            vote: {(self.head(narrow), self.head(broad)) for narrow, broad in vote.broader}
            for vote in self._trusted
        }
        claims = []
        for pair in sorted({pair for own in said.values() for pair in own if pair[0] != pair[1]}):
            votes = self._votes.on_both(*map(self._groups.part, pair))
            ayes = [vote for vote in votes if pair in said[vote]]
            nays = [
                vote
                for vote in votes
                if pair[::-1] in said[vote] or (vote.ballot.confirms and vote not in ayes)
            ]
            claims.append(self._claim(pair, Tally(ayes, nays), USUAL))
        return claims

    @cached_property
    def _missing(self) -> list[Claim]:
        def claim(node: int) -> Claim:
            nays, ayes = partition(lambda vote: node in vote.placeholders, self._votes.on(node))
            tally = Tally(list(ayes), list(nays))
            return Claim((node, node), tally, USUAL.lacks(tally))

        return list(map(claim, sorted({n for vote in self._trusted for n in vote.placeholders})))

    def _joining(self, ours: Nodes, theirs: Nodes) -> Claim:
        commoner, rarer = sorted((ours, theirs), key=min)
        pair, tally = (min(rarer), min(commoner)), self._votes.tally(rarer, commoner)
        if all(any(self._nodes[node].iri for node in group) for group in (ours, theirs)):
            return Claim(pair, tally, MAX_LACKING + 1)  # an adviser sees only their labels
        heeded = Tally(tally.ayes, [vote for vote in tally.nays if not vote.ballot.idle])
        is_supported = any(self._is_sure(each) for each in _ordered(pair[:1], commoner))
        standard, tally = (SUPPORTED, heeded) if is_supported else (USUAL, tally)
        # Vetoes are slow, and matter only to a claim that is neither refused nor beyond doubt.
        matters = standard.lacks(tally) <= MAX_LACKING and STRONGEST.lacks(tally)
        if matters and any(map(self._is_vetoed, _ordered(rarer, commoner))):
            standard = STRONGEST
        return self._claim(pair, tally, standard)

    def _claim(self, pair: Pair, tally: Tally, standard: Standard) -> Claim:
        if standard == SUPPORTED or not self._are_common(pair):
            return Claim(pair, tally, standard.lacks(tally))
        is_needed = not any(self._are_common(vote.shown) for vote in tally.ayes)
        return Claim(pair, tally, max(STRONGEST.lacks(tally), int(is_needed)), is_needed)

    def _are_common(self, nodes: Iterable[int]) -> bool:
        return all(self._nodes[node].count >= self._common for node in nodes)

    def _is_sure(self, pair: Pair) -> bool:
        score = self._analysis.scored.get(pair)
        return bool(score and score.is_sure(self._threshold))

    def _find_veto(self, pair: Pair) -> bool:
        return bool(self._analysis.vetoes(*(self._nodes[node] for node in pair)))

    def _keys(self, pair: Pair) -> tuple[str, str]:
        return self._nodes[pair[0]].head.key, self._nodes[pair[1]].head.key

    def _link(self, pair: Pair, weight: float, votes: Iterable[Vote]) -> Link:
        models = sorted({vote.ballot.model for vote in votes})
        return Link(*self._keys(pair), weight, tuple(f"advised by {model}" for model in models))


def _ordered(ours: Nodes, theirs: Nodes) -> Iterator[Pair]:
    return ((max(pair), min(pair)) for pair in product(ours, theirs))
