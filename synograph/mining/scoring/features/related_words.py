"""Features of the words that correspond without being equal: typos, abbreviations and synonyms.

A typo is rare beside its target, is not a word or a name, and is an error that hands make.
"""

import math

import regex
from rapidfuzz.distance import OSA, Postfix, Prefix

from synograph.mining.scoring.alignment import SHORTENINGS, Relation
from synograph.mining.scoring.comparison import Comparison
from synograph.mining.scoring.features.family import AGAINST, EITHER, FOR, Family
from synograph.mining.scoring.features.wholes import edits

VOWELS = frozenset("aeiouy")


class RelatedWords:
    """The two that correspond least closely: `word` of the rarer value, `usual` of the other."""

    def __init__(self, pair: Comparison) -> None:
        self.pair, self.usage, self.dictionary = pair, pair.usage, pair.usage.dictionary
        self.relations = [relation for relation, _, _ in pair.words.related]
        self.relation, self.word, self.usual = max(pair.words.related)
        self.short, self.long = sorted((self.word, self.usual), key=len)
        # They are the same up to `start`, and after the letters that were `typed` and `meant`.
        self.start = Prefix.similarity(self.word, self.usual)
        typed, meant = self.word[self.start :], self.usual[self.start :]
        self.end = Postfix.similarity(typed, meant)
        self.typed, self.meant = typed[: len(typed) - self.end], meant[: len(meant) - self.end]


feature = Family[RelatedWords](lambda pair: RelatedWords(pair) if pair.words.related else None)


@feature(EITHER, "spacing")
def spacing(words: RelatedWords) -> float:
    """The words that the other value writes as several."""
    return words.relations.count(Relation.SPACING)


@feature(EITHER, "word form")
def form(words: RelatedWords) -> float:
    """The words that are another form or spelling of their counterpart."""
    return words.relations.count(Relation.FORM)


@feature(EITHER, "word form")
def stem(words: RelatedWords) -> float:
    """The words that differ from their counterpart in the ending."""
    return words.relations.count(Relation.STEM)


@feature(EITHER, "typo")
def typo(words: RelatedWords) -> float:
    """The words that are one edit from their counterpart."""
    return words.relations.count(Relation.TYPO)


@feature(EITHER, "typo")
def distant_typo(words: RelatedWords) -> float:
    """The words that are a few edits from their counterpart."""
    return words.relations.count(Relation.DISTANT_TYPO)


@feature(EITHER, "abbreviation")
def prefix(words: RelatedWords) -> float:
    """The words that are the start of their counterpart."""
    return words.relations.count(Relation.PREFIX)


@feature(EITHER, "abbreviation")
def skeleton(words: RelatedWords) -> float:
    """The words that have some of their counterpart's letters, as Mgr has."""
    return words.relations.count(Relation.SKELETON)


@feature(EITHER, "abbreviation")
def initials(words: RelatedWords) -> float:
    """The words that are the initials of several others."""
    return words.relations.count(Relation.INITIALS)


@feature(EITHER, "WordNet")
def synonym(words: RelatedWords) -> float:
    """The words that share a sense with their counterpart."""
    return words.relations.count(Relation.SYNONYM)


@feature(FOR)
def usual_synonyms(words: RelatedWords) -> float:
    """How many of the two have the other as a synonym, in their commonest sense."""
    usual = words.dictionary.usual_synonyms
    return (words.word in usual(words.usual)) + (words.usual in usual(words.word))


@feature(EITHER)
def usual_length(words: RelatedWords) -> float:
    """The letters of the usual word."""
    return len(words.usual)


@feature(EITHER)
def length_ratio(words: RelatedWords) -> float:
    """The length of the word against that of the usual one."""
    return len(words.word) / len(words.usual)


@feature(EITHER)
def word_known(words: RelatedWords) -> float:
    """Whether the dictionary has the word."""
    return words.dictionary.is_word(words.word)


@feature(EITHER)
def word_frequency(words: RelatedWords) -> float:
    """How common the word is in the language."""
    return words.dictionary.frequency(words.word)


@feature(EITHER)
def usual_frequency(words: RelatedWords) -> float:
    """How common the usual word is in the language."""
    return words.dictionary.frequency(words.usual)


@feature(FOR)
def frequency_gap(words: RelatedWords) -> float:
    """How far the one is commoner than the other."""
    return abs(usual_frequency(words) - word_frequency(words))


@feature(AGAINST)
def both_frequent(words: RelatedWords) -> float:
    """How common the rarer of the two is, if they differ as a typo would."""
    is_typo = words.relation in (Relation.TYPO, Relation.DISTANT_TYPO)
    return min(usual_frequency(words), word_frequency(words)) if is_typo else 0


@feature(FOR)
def surprise(words: RelatedWords) -> float:
    """How much less like a word it is spelled than the usual one, allowing for its length."""
    dictionary, further = words.dictionary, len(words.word) - len(words.usual)
    return dictionary.surprise(words.word) - dictionary.surprise(words.usual) - 2 * further


@feature(EITHER)
def usual_surprise(words: RelatedWords) -> float:
    """How unlike a word the usual one is spelled, for each letter, as a code is."""
    return words.dictionary.surprise(words.usual) / (len(words.usual) + 1)


@feature(EITHER)
def word_edits(words: RelatedWords) -> float:
    """The edits between the two words."""
    return OSA.distance(words.word, words.usual)


@feature(FOR)
def swapped(words: RelatedWords) -> float:
    """Whether two neighbouring letters have changed places."""
    return len(words.typed) == 2 and words.typed == words.meant[::-1]


@feature(EITHER)
def doubled(words: RelatedWords) -> float:
    """Whether a letter is doubled in just one of them."""
    return words.start > 0 and words.typed + words.meant == words.word[words.start - 1]


@feature(EITHER)
def vowels(words: RelatedWords) -> float:
    """Whether they differ in vowels alone, as many names and chemicals do."""
    return VOWELS.issuperset(words.typed + words.meant)


@feature(EITHER)
def same_before(words: RelatedWords) -> float:
    """The letters before they differ."""
    return words.start


@feature(EITHER)
def same_after(words: RelatedWords) -> float:
    """The letters after they differ."""
    return words.end


@feature(EITHER)
def usual_facts_ratio(words: RelatedWords) -> float:
    """The log of how many more facts have the usual word."""
    facts = words.usage.facts
    return math.log1p(facts[words.usual]) - math.log1p(facts[words.word] or 1)


@feature(EITHER)
def rest_frequency(words: RelatedWords) -> float:
    """How common a word the rest of the longer one is: the step of dubstep."""
    rest = words.long.removeprefix(words.short).removesuffix(words.short)
    return words.dictionary.frequency(rest) if len(rest) > 2 else 0


@feature(FOR)
def short_marked(words: RelatedWords) -> float:
    """Whether an abbreviation is in capitals, which gives 1, or ends in a dot, which gives 2."""
    if words.relation not in SHORTENINGS:
        return 0
    shorter = words.pair.rarer if words.short == words.word else words.pair.commoner
    written = regex.findall(r"(\w+)( ?\.)?", shorter.head.text)
    marks = (2 if dot else each.isupper() for each, dot in written if each.lower() == words.short)
    return max(marks, default=0)


@feature(AGAINST)
def near_others(words: RelatedWords) -> float:
    """The other candidates that are as near. Sulfite lies between sulfate and sulfide."""
    own = edits(words.pair)
    others = (each for each in words.pair.rivals if each is not words.pair)
    return sum(
        edits(e) <= own and e.candidate.position not in words.usage.typos.possible for e in others
    )
