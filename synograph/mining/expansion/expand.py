"""Give each group ways to write it that the graph does not hold."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from more_itertools import map_reduce

from synograph.core.synsets import Expression, Group, Value, best_first
from synograph.mining.expansion.swaps import Swaps
from synograph.mining.knowledge import Knowledge
from synograph.mining.rules.rewrites import Rewriter
from synograph.text.markup import readable
from synograph.text.spelling import normalise

MAX_GROUPS = 1000  # the commonest, to which swaps are limited
MAX_SWAPPED = 10  # for each group
MAX_LISTED = 200
MIN_SCORE = 0.5
LEXICON_SCORE = 0.99


def expand(groups: Sequence[Group], rewriter: Rewriter, knowledge: Knowledge) -> list[Group]:
    """Give the groups their expressions. None is a member, or means another group."""
    ranked = sorted((group for group in groups if not group.placeholder), key=lambda g: -g.count)
    swaps = Swaps(ranked[:MAX_GROUPS], rewriter)
    written = {readable(member.text).casefold() for group in groups for member in group.members}
    owners = {member.key: _name(group) for group in groups for member in group.members}
    by_tokens = map_reduce(rewriter.nodes, lambda n: n.tokens, lambda n: owners[n.head.key], set)
    claimants: dict[str, set[str]] = defaultdict(set)  # by norm
    for group in groups:
        for member in group.members:
            claimants[member.norm].add(_name(group))

    def admitted(group: Group, found: Iterable[Expression], most: int) -> list[Expression]:
        kept: dict[str, Expression] = {}
        for each in sorted(found, key=best_first):
            folded = each.text.casefold()
            if each.score >= MIN_SCORE and folded not in written:
                tokens = rewriter.reduce(Value("", each.text, 1)).tokens
                if by_tokens.get(tokens, set()) <= {_name(group)}:
                    kept.setdefault(folded, each)
                    claimants[each.norm].add(_name(group))
        return list(kept.values())[:most]

    proposed = {
        _name(group): admitted(group, _from_lexicons(group, knowledge), MAX_LISTED)
        + admitted(group, swaps.expressions(rank) if rank < MAX_GROUPS else (), MAX_SWAPPED)
        for rank, group in enumerate(ranked[: None if knowledge.thesaurus else MAX_GROUPS])
    }

    def expanded(group: Group) -> Group:
        if not (candidates := proposed.get(_name(group))):
            return group
        found = {each.text.casefold(): each for each in candidates[::-1]}
        own = [each for each in found.values() if len(claimants[each.norm]) == 1]
        return replace(group, expressions=tuple(sorted(own, key=best_first))) if own else group

    return list(map(expanded, groups))


def _from_lexicons(group: Group, knowledge: Knowledge) -> Iterator[Expression]:
    thesaurus = knowledge.thesaurus
    for member in group.members:
        # A term that is listed with several meanings does not say which one it has here.
        if len(listed := thesaurus.exact_groups(member.norm)) == 1:
            for term in thesaurus.terms(listed[0]):
                origin = f'the lexicon, for "{member.text}"'
                yield Expression(term, LEXICON_SCORE, origin, normalise(term), member.key)


def _name(group: Group) -> str:
    return group.members[0].key
