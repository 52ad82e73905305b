"""Why two values whose words correspond could as well mean different things.

A doubt is a veto on one link. Unlike the other vetoes, it does not keep two groups apart.
"""

import regex

from synograph.mining.nodes import Node
from synograph.mining.rules.vetoes import Veto
from synograph.mining.scoring.alignment import SHORTENINGS, Alignment, Relation, aligner
from synograph.mining.scoring.candidates import bag
from synograph.mining.scoring.typos import EVERYDAY, MIN_RATIO, MIN_WORD_LENGTH, UNKNOWN, VOWEL
from synograph.mining.scoring.usage import Usage
from synograph.text.abbreviations import SMALL_WORDS
from synograph.text.spelling import has_han, is_number, split_parts

VERY_COMMON, MIN_FREQUENCY_GAP = 4.8, 1.5  # on the Zipf scale
MAX_CODE_LENGTH = 3
MIN_STEM, MAX_ENDING = 6, 2
MAX_FACTS_OF_STRAY = 2  # of a value that is merged for its wording, if the rest are only mistyped
MIN_SHARE_MEANT = 0.7
MAX_RIVALS = 200  # the commonest of the values that differ from two others in the same word

_MISSPELLINGS = (Relation.FORM, Relation.TYPO, Relation.DISTANT_TYPO)
_SAME = (Relation.FORM, Relation.SYNONYM)
_CUTS = (Relation.PREFIX, Relation.SKELETON)
_RATE = regex.compile(r"\d\s*/\s*\p{L}")


class Doubts:
    def __init__(self, usage: Usage) -> None:
        self._usage, self._typos, self._dictionary = usage, usage.typos, usage.dictionary

    def __call__(self, words: Alignment, rarer: Node, commoner: Node) -> Veto | None:
        """The first that applies."""
        is_rare = commoner.count >= MIN_RATIO * rarer.count or rarer.count == 1
        if self._is_joined_otherwise(words, rarer, commoner) or not all(
            self._is_believed(*each, rarer, commoner, is_rare) for each in words.related
        ):
            return Veto.LOOK_ALIKE
        if self._is_replaced(words) or _has_other_item(words, rarer, commoner):
            return Veto.REPLACED
        if self._is_common(words, rarer, is_rare):
            return Veto.COMMON
        return Veto.AMBIGUOUS if self._is_ambiguous(words, rarer, commoner) else None

    def _is_joined_otherwise(self, words: Alignment, one: Node, other: Node) -> bool:
        """Navy and blue, navy blue; 2/week, 2 weeks"""
        if one.parts == other.parts or any(words.unmatched) or words.restated:
            return False
        whole, cut = (one, other) if one.parts < other.parts else (other, one)
        return self._dictionary.is_word(whole.text) or bool(_RATE.search(cut.head.text))

    def _is_replaced(self, words: Alignment) -> bool:
        """Crude oil, fuel oil. That each is also called oil does not make them one."""
        sides = (*words.left, *words.restated_left), (*words.right, *words.restated_right)
        return bool(words.equal) and all(any(map(self._is_content, own)) for own in sides)

    def _is_content(self, word: str) -> bool:
        return len(word) > 2 and word not in SMALL_WORDS and self._dictionary.is_word(word)

    def _is_common(self, words: Alignment, rarer: Node, is_rare: bool) -> bool:
        """Whether the rarer has too many facts to be a stray form of the other."""
        has_extra = any(words.unmatched) or bool(words.restated)
        relations = {relation for relation, _, _ in words.related}
        is_reworded = has_extra or Relation.SYNONYM in relations
        if is_reworded and self._typos.has_only_typos and rarer.count > MAX_FACTS_OF_STRAY:
            return True
        differ = has_extra or any(relation > Relation.FORM for relation in relations)
        return differ and not (is_rare or self._typos.is_messy)

    def _is_ambiguous(self, words: Alignment, one: Node, other: Node) -> bool:
        if not words.related or words.related[0][0] not in SHORTENINGS:
            return False
        relation, *sides = words.related[0]
        short, long = sorted((one, other), key=lambda each: len(each.text))
        if words.equal and relation in _CUTS and self._has_rival(words, *sorted(sides, key=len)):
            return True
        return self._usage.share_of_meanings(short, long, relation) < MIN_SHARE_MEANT

    def _has_rival(self, words: Alignment, short: str, long: str) -> bool:
        """Gen. Manager, where there is a General Manager and a Genetics Manager."""
        relation, usage = aligner(self._dictionary).relation, self._usage
        for position in usage.candidates.containing.get(bag(words.equal), [])[:MAX_RIVALS]:
            own = [word for word in usage.nodes[position].words if word not in words.equal]
            if (
                len(own) == 1
                and len(own[0]) > len(short)
                and own != [long]
                and self._is_content(own[0])
                and relation(short, own[0]) in _CUTS
                and relation(own[0], long) not in (*_MISSPELLINGS, *_CUTS)
            ):
                return True
        return False

    def _is_believed(
        self, relation: Relation, word: str, usual: str, rarer: Node, commoner: Node, is_rare: bool
    ) -> bool:
        """Whether the rarer's word is a way to write the commoner's."""
        is_dotted = f"{word}." in rarer.head.text.lower()
        if relation in (Relation.SPACING, Relation.INITIALS) or is_dotted or has_han(word):
            return True
        return not (
            _is_counted(word, usual, rarer)
            or _is_counted(usual, word, commoner)
            or self._is_another(relation, *sorted((word, usual), key=len))
            or self._are_codes(word, usual, rarer, commoner)
        ) and self._fits_property(relation, word, usual, is_rare)

    def _fits_property(self, relation: Relation, word: str, usual: str, is_rare: bool) -> bool:
        """The more carelessly it was written, the less is needed to take two words for one."""
        dictionary, frequency, typos = self._dictionary, self._dictionary.frequency, self._typos
        are_words = dictionary.is_word(word) and dictionary.is_word(usual)
        may_be_typo = relation in _MISSPELLINGS and is_rare and not are_words
        if may_be_typo and (typos.is_mistyped or typos.is_evident(word, usual)):
            return True
        if relation in _CUTS:
            is_cut = dictionary.is_word(max(word, usual, key=len)) and not are_words
            return typos.is_messy or is_cut
        is_stray = frequency(word) < frequency(usual) - MIN_FREQUENCY_GAP
        if not typos.is_messy:
            is_everyday = frequency(usual) >= EVERYDAY and not dictionary.may_be_name(usual)
            is_misspelt = may_be_typo and is_stray and len(usual) > 3
            return is_everyday and (is_misspelt or relation is Relation.FORM)
        if typos.has_names and dictionary.may_be_name(usual):
            return frequency(word) < UNKNOWN
        return relation in _SAME or is_stray or not self._are_both_in_use(word, usual)

    def _are_both_in_use(self, word: str, usual: str) -> bool:
        """Then each may be just what was meant."""
        dictionary = self._dictionary
        if dictionary.is_word(word) and dictionary.is_word(usual):
            return word not in dictionary.synonyms(usual)
        # Where no dictionary tells, a long word with another ending is taken for a form of it.
        stem = max(MIN_STEM, max(len(word), len(usual)) - MAX_ENDING)
        return (
            word[:stem] != usual[:stem] and min(map(dictionary.frequency, (word, usual))) >= UNKNOWN
        )

    def _is_another(self, relation: Relation, short: str, long: str) -> bool:
        """However messy the property: Java and JavaScript, bat and basket, two short codes."""
        dictionary = self._dictionary
        if relation in (Relation.PREFIX, Relation.STEM) and long.startswith(short):
            rest = long.removeprefix(short)
            is_coined = dictionary.is_word(short) and not dictionary.is_word(long)
            is_compound = self._is_everyday(short) and self._is_everyday(rest)
            return len(short) > 3 and len(rest) > MAX_ENDING and (is_coined or is_compound)
        if relation is Relation.SKELETON:
            return self._is_everyday(short) and bool(VOWEL.search(short))
        if relation is not Relation.TYPO or len(long) > MAX_CODE_LENGTH:
            return False
        rarer, commoner = sorted(map(dictionary.frequency, (short, long)))
        return commoner < (VERY_COMMON if rarer >= UNKNOWN else EVERYDAY)

    def _are_codes(self, word: str, usual: str, rarer: Node, commoner: Node) -> bool:
        """HDMI and HDMA: short, in capitals and no words, so that any letter may count."""
        return min(len(word), len(usual)) < MIN_WORD_LENGTH and all(
            each.isupper() and each in node.head.text and not self._is_plain(each.lower())
            for each, node in ((word.upper(), rarer), (usual.upper(), commoner))
        )

    def _is_plain(self, word: str) -> bool:
        is_long = len(word) >= MIN_WORD_LENGTH
        return self._is_everyday(word) or (is_long and self._dictionary.is_word(word))

    def _is_everyday(self, word: str) -> bool:
        """WordNet also has many short codes as words."""
        dictionary = self._dictionary
        return len(word) > 2 and dictionary.frequency(word) >= EVERYDAY and dictionary.is_word(word)


def _has_other_item(words: Alignment, one: Node, other: Node) -> bool:
    """Two lists are one only if their items are. Where that is sure, it carries over to them."""
    if min(one.parts, other.parts) == 1 or SMALL_WORDS.issuperset(words.left + words.right):
        return False
    return not set(split_parts(one.tokens)).isdisjoint(split_parts(other.tokens))


def _is_counted(number: str, other: str, node: Node) -> bool:
    """Two floors and 2 floors are not the 2nd floor, which 2 floor may be."""
    if not is_number(number) or other != f"{number}th" or number == node.words[-1]:
        return False
    text = node.head.text
    return number not in text or bool(regex.search(rf"{regex.escape(number)}\W+\p{{L}}+s\b", text))
