"""Features of two values as wholes: their letters, their meaning, their counts and their rivals."""

import math
from statistics import fmean

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, JaroWinkler

from synograph.mining.nodes import words_of
from synograph.mining.rules.vetoes import DOUBTS
from synograph.mining.scoring.comparison import Comparison
from synograph.mining.scoring.features.family import ABSENT, AGAINST, EITHER, FOR, Family
from synograph.mining.scoring.usage import letter_case
from synograph.text.spelling import has_han, split_parts

SIMILAR_SPELLING = "similar spelling"

feature = Family[Comparison](lambda pair: pair)


@feature(FOR, SIMILAR_SPELLING, 80)
def ratio(pair: Comparison) -> float:
    """The percentage of their letters that match."""
    return fuzz.ratio(pair.rarer.letters, pair.commoner.letters)


@feature(FOR)
def sorted_ratio(pair: Comparison) -> float:
    """The same, with the words of each in alphabetical order."""
    return fuzz.token_sort_ratio(pair.rarer.text, pair.commoner.text)


@feature(FOR)
def jaro(pair: Comparison) -> float:
    """The Jaro-Winkler similarity, which favours a common start."""
    return JaroWinkler.similarity(pair.rarer.text, pair.commoner.text)


@feature(EITHER)
def edits(pair: Comparison) -> float:
    """The letters to add, drop, change or swap."""
    return OSA.distance(pair.rarer.letters, pair.commoner.letters)


@feature(EITHER)
def shorter_length(pair: Comparison) -> float:
    """The letters of the shorter value."""
    return min(len(pair.rarer.letters), len(pair.commoner.letters))


@feature(FOR)
def trigrams(pair: Comparison) -> float:
    """The cosine of their trigrams."""
    return pair.candidate.letters


@feature(FOR)
def trigrams_lead(pair: Comparison) -> float:
    """How far that cosine is above the best of the other candidates."""
    others = (each.candidate.letters for each in pair.rivals if each is not pair)
    return pair.candidate.letters - max(others, default=0)


@feature(FOR, "embedding", 0.8)
def meaning(pair: Comparison) -> float:
    """The cosine of their embeddings."""
    return ABSENT if pair.candidate.meaning is None else pair.candidate.meaning


@feature(FOR)
def meaning_lead(pair: Comparison) -> float:
    """How far that cosine is above the best of the other candidates."""
    if pair.candidate.meaning is None:
        return ABSENT
    others = (each.candidate.meaning or 0 for each in pair.rivals if each is not pair)
    return pair.candidate.meaning - max(others, default=0.3)


@feature(FOR)
def whole_synonyms(pair: Comparison) -> float:
    """How many of the two have the other as a synonym, in their commonest sense."""
    usual, one, other = pair.usage.dictionary.usual_synonyms, pair.rarer.text, pair.commoner.text
    return (one in usual(other)) + (other in usual(one))


@feature(EITHER)
def han(pair: Comparison) -> float:
    """How many of the two have Chinese characters."""
    return has_han(pair.rarer.text) + has_han(pair.commoner.text)


@feature(EITHER)
def rarer_count(pair: Comparison) -> float:
    """The log of the rarer value's facts."""
    return math.log(pair.rarer.count)


@feature(EITHER)
def count_ratio(pair: Comparison) -> float:
    """The log of how much commoner the other is."""
    return math.log(pair.commoner.count / pair.rarer.count)


@feature(EITHER)
def commoner_share(pair: Comparison) -> float:
    """The log of the commoner value's share of the facts."""
    return math.log(pair.commoner.count / pair.usage.total)


@feature(FOR)
def expected_typos(pair: Comparison) -> float:
    """The log of the typos that the commoner value would have, for each fact of the rarer."""
    return math.log(pair.usage.typo_rate * pair.commoner.count / pair.rarer.count)


@feature(FOR)
def odd_case(pair: Comparison) -> float:
    """The share of the facts whose letter case is not that of the rarer value."""
    cases = pair.usage.cases
    return 1 - cases[letter_case(pair.rarer.head.text)] / cases.total()


@feature(EITHER)
def items_alone(pair: Comparison) -> float:
    """The share of the longer list's items that are values themselves."""
    longer = max(pair.rarer, pair.commoner, key=lambda node: node.parts)
    if longer.parts == 1:
        return ABSENT
    return fmean(bool(pair.usage.count_of(words_of(part))) for part in split_parts(longer.tokens))


@feature(EITHER)
def fields(pair: Comparison) -> float:
    """How many of the two have a "key = value" in them."""
    return ("=" in pair.rarer.head.text) + ("=" in pair.commoner.head.text)


@feature(EITHER)
def hyphens(pair: Comparison) -> float:
    """How many of the two have a hyphen."""
    return ("-" in pair.rarer.head.text) + ("-" in pair.commoner.head.text)


@feature(EITHER)
def same_start(pair: Comparison) -> float:
    """Whether they begin with the same word."""
    return pair.rarer.words[0] == pair.commoner.words[0]


@feature(EITHER)
def equal_words(pair: Comparison) -> float:
    """The words that both have."""
    return len(pair.words.equal)


@feature(EITHER)
def equal_rarity(pair: Comparison) -> float:
    """How rare those words are in the property, added up."""
    return sum(map(pair.usage.rarity, pair.words.equal))


@feature(EITHER, "restated word")
def restated(pair: Comparison) -> float:
    """The words that only repeat the rest of their value, as its initials do."""
    return pair.words.restated


@feature(EITHER, "word order or joiner")
def reordered(pair: Comparison) -> float:
    """Whether they have the same words."""
    words = pair.words
    return not (words.related or words.left or words.right or words.restated)


@feature(EITHER)
def unmatched(pair: Comparison) -> float:
    """The words without a counterpart, of the value that has more of them."""
    return pair.words.unmatched[1]


@feature(AGAINST)
def unmatched_opposite(pair: Comparison) -> float:
    """Those of the other value."""
    return pair.words.unmatched[0]


@feature(AGAINST)
def vetoed(pair: Comparison) -> float:
    """Whether a veto holds that would also part their groups."""
    return pair.veto is not None and pair.veto not in DOUBTS


@feature(AGAINST)
def rivals(pair: Comparison) -> float:
    """The candidates that leave as many words unmatched. What fits several is seldom any."""
    return len(pair.alike)


@feature(FOR)
def share_among_rivals(pair: Comparison) -> float:
    """The commoner value's share of their facts."""
    return pair.commoner.count / sum(node.count for node in pair.alike)
