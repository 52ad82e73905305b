"""Plain signs that a model did not do its job, as when it obeyed a value."""

import re

from synograph.mining.analysis import Analysis
from synograph.mining.consensus.votes import Vote
from synograph.mining.nodes import Node
from synograph.mining.rules.vetoes import CERTAIN, Veto

MIN_HUGE_GROUP = 6
HUGE_SHARE = 0.8  # of the values shown
MIN_BROKEN_VETOES = 4
BROKEN_SHARE = 0.5  # of the joins

_DIGITS = re.compile(r"\d+")


def is_sound(vote: Vote, analysis: Analysis) -> bool:
    """A confirmation shows only proposed groups, so its known pairs alone can test it."""
    if vote.ballot.rash:
        return False
    return vote.ballot.confirms or not (_has_huge_group(vote) or _breaks_vetoes(vote, analysis))


def _has_huge_group(vote: Vote) -> bool:
    least = max(MIN_HUGE_GROUP, HUGE_SHARE * len(vote.shown))
    return any(len(group) >= least for group in vote.groups)


def _breaks_vetoes(vote: Vote, analysis: Analysis) -> bool:
    nodes = analysis.nodes
    pairs = [(nodes[each], nodes[group[0]]) for group in vote.groups for each in group[1:]]
    broken = sum(_is_firm(analysis.vetoes(*pair), *pair) for pair in pairs)
    return broken >= MIN_BROKEN_VETOES and broken > BROKEN_SHARE * len(pairs)


def _is_firm(veto: Veto | None, one: Node, other: Node) -> bool:
    """Two codes for one thing may have different numbers. Tier 1 and Tier 2 have nothing else."""
    if veto != Veto.NUMBERS:
        return veto in CERTAIN
    ours, theirs = one.head.text.casefold(), other.head.text.casefold()
    return _DIGITS.split(ours) == _DIGITS.split(theirs)
