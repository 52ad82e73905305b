"""Features of the words that have no counterpart. Some go without saying, and some make a kind."""

import math
from statistics import fmean

from synograph.mining.scoring.candidates import bag
from synograph.mining.scoring.comparison import Comparison, asides
from synograph.mining.scoring.features.family import ABSENT, AGAINST, EITHER, FOR, Family
from synograph.text.abbreviations import SMALL_WORDS
from synograph.text.spelling import is_number


class ExtraWords:
    """The `longer` value has the `extra` ones, and the `shorter` has as many or fewer."""

    def __init__(self, pair: Comparison) -> None:
        self.usage, self.dictionary = pair.usage, pair.usage.dictionary
        sides = (pair.words.left, pair.rarer), (pair.words.right, pair.commoner)
        (self.extra, self.longer), (self.fewer, self.shorter) = sorted(
            sides, key=lambda side: -len(side[0])
        )
        self.equal = pair.words.equal
        self.main = [w for w in self.extra + self.fewer if w not in SMALL_WORDS] or self.extra
        self.rarities = list(map(pair.usage.rarity, self.main))
        self.frequencies = list(map(self.dictionary.frequency, self.main))
        self.omissions = pair.usage.omissions.get(tuple(self.extra), ())
        # The values that have all the shorter one's words, and more.
        self.extensions = pair.usage.candidates.containing.get(bag(self.shorter.words), ())

    def share(self, words: set[str] | frozenset[str]) -> float:
        return sum(word in words for word in self.main) / len(self.main)


feature = Family[ExtraWords](lambda pair: ExtraWords(pair) if pair.words.unmatched[1] else None)


@feature(EITHER, "extra words")
def contained(words: ExtraWords) -> float:
    """Whether only one of the values has any."""
    return not words.fewer


@feature(EITHER)
def extra_letters(words: ExtraWords) -> float:
    """Their letters."""
    return sum(map(len, words.main))


@feature(EITHER)
def extra_rarest(words: ExtraWords) -> float:
    """How rare the rarest is in the property."""
    return max(words.rarities)


@feature(EITHER)
def extra_commonest(words: ExtraWords) -> float:
    """How rare the commonest is in the property."""
    return min(words.rarities)


@feature(AGAINST)
def extra_weight(words: ExtraWords) -> float:
    """Their share of the rarity of all the words."""
    own = sum(words.rarities)
    return own / (own + sum(map(words.usage.rarity, words.equal)))


@feature(EITHER)
def extra_facts(words: ExtraWords) -> float:
    """The greatest share of the facts that has one of them."""
    return max(words.usage.facts[word] for word in words.main) / words.usage.total


@feature(FOR)
def extra_ending(words: ExtraWords) -> float:
    """The share of the other values that end in the last of them."""
    others = words.usage.endings[words.extra[-1]] - (words.longer.words[-1] == words.extra[-1])
    return others / words.usage.size


@feature(EITHER)
def extra_least_frequent(words: ExtraWords) -> float:
    """How common the rarest is in the language."""
    return min(words.frequencies)


@feature(EITHER)
def extra_most_frequent(words: ExtraWords) -> float:
    """How common the commonest is in the language."""
    return max(words.frequencies)


@feature(FOR)
def extra_small(words: ExtraWords) -> float:
    """Whether all are small words, such as "of" and "the"."""
    return SMALL_WORDS.issuperset(words.main)


@feature(EITHER)
def extra_numbers(words: ExtraWords) -> float:
    """How many are numbers."""
    return sum(map(is_number, words.main))


@feature(EITHER)
def extra_adjectives(words: ExtraWords) -> float:
    """How many are adjectives."""
    return sum(map(words.dictionary.is_adjective, words.main))


@feature(EITHER)
def extra_unknown(words: ExtraWords) -> float:
    """How many the dictionary lacks."""
    return sum(not words.dictionary.is_word(word) for word in words.main)


@feature(FOR)
def extra_aside(words: ExtraWords) -> float:
    """The share of them that is in brackets, or otherwise set aside."""
    return words.share(asides(words.longer.head.text) | asides(words.shorter.head.text))


@feature(FOR)
def extra_in_name(words: ExtraWords) -> float:
    """The share of them that is in the property's name."""
    return words.share(words.usage.name)


@feature(FOR)
def extra_near_name(words: ExtraWords) -> float:
    """The share that is in that name, means the same, or is broader."""
    return words.share(words.usage.near_name)


@feature(EITHER)
def extra_joined(words: ExtraWords) -> float:
    """How common they are as one word, since in Chinese each is a character."""
    return words.dictionary.frequency("".join(words.main))


@feature(EITHER)
def extra_depth(words: ExtraWords) -> float:
    """How far down the tree of nouns the most specific stands."""
    return max(map(words.dictionary.depth, words.main))


@feature(EITHER)
def extra_first(words: ExtraWords) -> float:
    """Whether the longer value begins with one."""
    return words.longer.words[0] in words.extra


@feature(EITHER)
def extra_last(words: ExtraWords) -> float:
    """Whether the longer value ends with one."""
    return words.longer.words[-1] in words.extra


@feature(AGAINST)
def extra_alone(words: ExtraWords) -> float:
    """The log of how much commoner they are as a value of their own, together or singly."""
    count = max(map(words.usage.count_of, (words.extra, *([word] for word in words.main))))
    return math.log(count / words.longer.count) if count else ABSENT


@feature(EITHER)
def omitted(words: ExtraWords) -> float:
    """The values that the property has both with them and without."""
    return len(words.omissions)


@feature(EITHER)
def omitted_share(words: ExtraWords) -> float:
    """The share of those among the values that have them."""
    return len(words.omissions) / max(1, min(map(words.usage.spread.__getitem__, words.extra)))


@feature(EITHER)
def omitted_ratio(words: ExtraWords) -> float:
    """The mean log of how much commoner those values are without them."""
    return fmean(words.omissions[:50]) if words.omissions else ABSENT


@feature(EITHER)
def longer_ratio(words: ExtraWords) -> float:
    """The log of how much commoner the value is that has them."""
    return math.log(words.longer.count / words.shorter.count)


@feature(EITHER)
def extensions(words: ExtraWords) -> float:
    """The values that add words to the shorter one."""
    return len(words.extensions)


@feature(EITHER)
def shorter_frequency(words: ExtraWords) -> float:
    """How common the shorter value's commonest word is in the language."""
    return max(map(words.dictionary.frequency, words.shorter.words))
