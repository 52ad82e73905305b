"""From a property's answers, which overlap and may conflict, to one consistent piece of advice."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product

from synograph.advice import storage
from synograph.advice.answers import Answer
from synograph.advice.votes import Pair, Votes
from synograph.core.partition import Partition
from synograph.core.synsets import Link, Value, commonest_first
from synograph.graph.database import Database
from synograph.mining.advice import NO_ADVICE, Advice

WEIGHT = 0.97
UNTRUSTED_WEIGHT = 0.5


def advice_on(database: Database, values: Mapping[str, Sequence[Value]]) -> dict[str, Advice]:
    """For each property's IRI, on the values that mining is given."""
    answers = storage.answers_about(database, values)
    trusted = storage.trusted_models(database) if any(answers.values()) else set()
    return {
        iri: weigh(answers[iri], values[iri], trusted) if answers[iri] else NO_ADVICE
        for iri in values
    }


def weigh(answers: Sequence[Answer], values: Iterable[Value], trusted: Collection[str]) -> Advice:
    """The order of the answers does not matter. A value that has gone still joins the others."""
    ranked = sorted(values, key=commonest_first)
    keys = [value.key for value in ranked]
    keys += sorted({key for answer in answers for key in answer.block.keys}.difference(keys))
    ranks = {key: rank for rank, key in enumerate(keys)}
    present = range(len(ranked))
    votes = Votes([answer for answer in answers if answer.model in trusted], ranks)
    hints = Votes([answer for answer in answers if answer.model not in trusted], ranks)
    groups = _agreed_groups(votes)
    head = {rank: min(group) for group in groups for rank in group}

    def apart(pair: Pair) -> bool:
        one, other = pair
        return other in present and head.get(one, one) != head.get(other, other)

    def link(pair: Pair, weight: float, models: Iterable[str]) -> Link:
        reasons = tuple(f"advised by {model}" for model in sorted(models))
        return Link(keys[pair[1]], keys[pair[0]], weight, reasons)

    disputes = _best_backed(filter(apart, votes.joined), votes, head)
    suggestions = sorted(pair for pair in filter(apart, hints.spokes) if not votes.shown(*pair))
    labels = (min(group, key=lambda rank: (-votes.labels[rank], rank)) for group in groups)
    return Advice(
        same=[
            link((head[rank], rank), WEIGHT, votes.models_that_grouped(rank))
            for rank in sorted(head)
            if head[rank] != rank and rank in present
        ],
        different=[
            (keys[pair[0]], keys[pair[1]])
            for pair in votes.pairs()
            if pair[1] in present and votes.margin(*pair) < 0
        ],
        unsure=[
            *(link(pair, votes.share(pair), votes.models(pair)) for pair in disputes),
            *(link(pair, UNTRUSTED_WEIGHT, hints.models(pair)) for pair in suggestions),
        ],
        labels={
            keys[r]: ranked[r].text for r in sorted(labels) if r in present and votes.labels[r]
        },
        placeholders=[keys[rank] for rank in sorted(votes.placeholders) if rank in present],
    )


def _agreed_groups(votes: Votes) -> list[list[int]]:
    """No chain joins two values that were shown together, unless most of those answers did."""

    def opposed(ours: list[int], theirs: list[int]) -> bool:
        return any(
            votes.shown(*pair) and votes.margin(*pair) <= 0 for pair in product(ours, theirs)
        )

    def join(pairs: Iterable[Pair]) -> Partition[int]:
        groups: Partition[int] = Partition()
        for pair in pairs:
            groups.join_unless(*pair, opposed)
        return groups

    margins = {pair: margin for pair in votes.joined if (margin := votes.margin(*pair)) > 0}
    carried = sorted(margins, key=lambda pair: (-margins[pair], pair))
    first_try = join(carried)
    partners: dict[int, list[int]] = defaultdict(list)
    for one, other in carried:
        partners[one].append(other)
        partners[other].append(one)

    def is_torn(rank: int) -> bool:
        """As many answers put it with values that are opposed to its own. To pick is to guess."""
        own = [other for other in partners[rank] if first_try.together(rank, other)]
        outside = set(partners[rank]).difference(own)
        rivals = [other for other in outside if opposed([other], own)]
        return bool(rivals) and votes.backers(rank, rivals) >= votes.backers(rank, own)

    torn = set(filter(is_torn, partners))
    return join(filter(torn.isdisjoint, carried)).parts()


def _best_backed(pairs: Iterable[Pair], votes: Votes, head: Mapping[int, int]) -> list[Pair]:
    """One for each two groups, since a curator's decision on it settles the rest."""
    best: dict[frozenset[int], Pair] = {}
    for pair in sorted(pairs, key=lambda pair: (-votes.share(pair), pair)):
        best.setdefault(frozenset(head.get(rank, rank) for rank in pair), pair)
    return list(best.values())
