"""Features of the whole property. In a tidy one, two values that look alike are two things."""

import math
from collections import Counter
from statistics import fmean

from synograph.mining.knowledge import is_english
from synograph.mining.scoring.candidates import bag
from synograph.mining.scoring.features.family import AGAINST, EITHER, FOR, Family
from synograph.mining.scoring.usage import Usage, letter_case

feature = Family[Usage](lambda pair: pair.usage)


@feature(FOR)
def respelled(usage: Usage) -> float:
    """The share of its values that the rewrites joined to another."""
    return round(usage.typos.respelled / (usage.size + usage.typos.respelled + 5), 2)


@feature(FOR)
def messy(usage: Usage) -> float:
    """Whether the rewrites joined many of its values, or a few and many are seen once."""
    return usage.typos.is_messy


@feature(FOR)
def respellings(usage: Usage) -> float:
    """The log of the number of those values."""
    return round(math.log1p(usage.typos.respelled))


@feature(FOR)
def seen_once(usage: Usage) -> float:
    """The share of its values that have one fact."""
    return round(usage.typos.seen_once, 1)


@feature(FOR)
def mixed_case(usage: Usage) -> float:
    """The share of its values outside the commonest pattern of letter case."""
    cases = Counter(letter_case(value.text) for node in usage.common for value in node.values)
    return round(1 - max(cases.values()) / cases.total(), 1)


@feature(EITHER)
def facts_per_value(usage: Usage) -> float:
    """The log of its facts for each value."""
    return round(math.log(usage.total / usage.size))


@feature(FOR)
def typo_values(usage: Usage) -> float:
    """The share of its values that are evident typos."""
    return round(len(usage.typos.evident) / (len(usage.nodes) + 10), 2)


@feature(FOR)
def typo_rate(usage: Usage) -> float:
    """The log of the share of its facts that are evident typos."""
    return round(2 * math.log(usage.typo_rate)) / 2


@feature(FOR)
def free_order(usage: Usage) -> float:
    """The share of its values of several words that have the words of another."""
    long = [bag(node.words) for node in usage.common if len(node.words) > 1]
    return round((len(long) - len(set(long))) / (len(long) + 10), 2)


@feature(FOR)
def two_values(usage: Usage) -> float:
    """The share of its facts that its two commonest values have."""
    return round(sum(node.count for node in usage.nodes[:2]) / usage.total, 1)


@feature(AGAINST)
def names(usage: Usage) -> float:
    """The share of its commonest values that may be names, of which there is no end."""
    return round(fmean(usage.dictionary.may_be_name(n.words[-1]) for n in usage.nodes[:15]), 1)


@feature(EITHER)
def words_per_value(usage: Usage) -> float:
    """The mean number of words of its values."""
    return round(2 * fmean(len(node.words) for node in usage.common)) / 2


@feature(EITHER)
def english(usage: Usage) -> float:
    """Whether there is a dictionary for its language."""
    return is_english(usage.knowledge.language)
