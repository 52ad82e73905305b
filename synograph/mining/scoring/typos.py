"""Tell a typo from a rare thing that is spelled like a common one: nitrxte from nitrite.

How readily two alike words are taken for one depends on how the property was written.
"""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import OSA

from synograph.mining.nodes import Node, has_names
from synograph.mining.scoring.alignment import Alignment
from synograph.mining.scoring.neighbours import OneEdit
from synograph.text.dictionary import Dictionary
from synograph.text.spelling import has_han, is_word

MIN_RATIO = 4  # of the facts of what was meant to those of a typo
MIN_SURPRISE = 3.0  # by which an evident typo is spelled less like a word
SURPRISE_OF_LETTER, MAX_SURPRISE_OF_LETTER = 2.0, 3.2  # in a word: as a rule, and at most
MIN_WORD_LENGTH = 5  # anything shorter that the dictionary lacks may be a code
MIN_LONG_WORD = 7
# On the Zipf scale. Rare words and names are listed down to 1, and so are common misspellings.
UNKNOWN, EVERYDAY = 1.5, 3.8
# A property is mistyped if it has this many evident typos, which are this share of its values.
MIN_TYPOS, MIN_SHARE_OF_TYPOS = 4, 0.02
# It is messy if the rewrites have joined many of its values, or a few and many are seen once.
MANY_RESPELLED, FEW_RESPELLED, MIN_SHARE_SEEN_ONCE = 8, 3, 0.4
# Where two everyday words have this share of the facts, little else can have been meant.
MIN_SHARE_OF_TWO, MIN_RATIO_TO_TWO, SELDOM = 0.85, 10, 2.5

VOWEL = re.compile("[aeiouy]")


class Typos:
    def __init__(self, nodes: Sequence[Node], dictionary: Dictionary, index: OneEdit) -> None:
        self._dictionary = dictionary
        found = dict(self._rare_and_near(nodes, index))
        self.possible = found.keys()  # positions among the nodes
        self.evident = [nodes[position] for position, evident in found.items() if evident]
        # Typos are no sign of other kinds of mess, so the property is judged without them.
        self.others = [node for position, node in enumerate(nodes) if position not in found]
        self.respelled = sum(len(node.values) - 1 for node in self.others)
        self.seen_once = sum(node.count == 1 for node in self.others) / len(self.others)
        self.is_mistyped = len(self.evident) >= max(MIN_TYPOS, MIN_SHARE_OF_TYPOS * len(nodes))
        # Typos also make respellings, by a lost space or ending, but show no freedom of wording.
        self.has_only_typos = self.is_mistyped and len(self.evident) > self.respelled
        least = FEW_RESPELLED if self.seen_once >= MIN_SHARE_SEEN_ONCE else MANY_RESPELLED
        self.is_messy = self.respelled >= least
        self.has_names = has_names(nodes, dictionary)
        self._initials = _initials(self.others)
        counts = [node.count for node in nodes]
        self._two = nodes[:2] if sum(counts[:2]) >= MIN_SHARE_OF_TWO * sum(counts) else []

    def plain_reason(self, words: Alignment, rarer: Node, commoner: Node) -> str | None:
        """What leaves little doubt that two values are one, however tidy the property is."""
        if {rarer.text, commoner.text} in self._initials:
            return "abbreviation"
        if self._is_respelled(words):
            return "word form"
        return "typo" if self._is_of_two(rarer, commoner) else None

    def _is_of_two(self, rarer: Node, commoner: Node) -> bool:
        """Yxs, among yes and no."""
        if commoner not in self._two or commoner.count < MIN_RATIO_TO_TWO * rarer.count:
            return False
        word, frequency = rarer.text, self._dictionary.frequency
        near = [each for each in self._two if OSA.distance(word, each.text) == 1]
        is_unknown = frequency(word) < (UNKNOWN if self._dictionary.is_word(word) else SELDOM)
        is_plain = len(word) > 2 and word.isalpha() and not has_han(word)
        return (
            near == [commoner] and is_plain and is_unknown and frequency(commoner.text) >= EVERYDAY
        )

    def _is_respelled(self, words: Alignment) -> bool:
        """Grey and gray, sulphate and sulfate. As names they would be two, as rare terms may be."""
        if self.has_names or any(words.unmatched) or len(words.related) != 1:
            return False
        (_, word, usual), synonyms = words.related[0], self._dictionary.usual_synonyms
        is_near = OSA.distance(word, usual) <= len(usual) // 4
        is_near = is_near and min(map(self._dictionary.frequency, (word, usual))) >= SELDOM
        return is_near and word in synonyms(usual) and usual in synonyms(word)

    def _rare_and_near(self, nodes: Sequence[Node], index: OneEdit) -> Iterator[tuple[int, bool]]:
        """The nodes that are one edit from a much commoner one, and if they are evident typos."""
        rare = [at for at, node in enumerate(nodes) if MIN_RATIO * node.count <= nodes[0].count]
        for row, target in index.near([nodes[at].text for at in rare]):
            node, meant = nodes[rare[row]], nodes[target]
            ours, theirs = set(node.words) - set(meant.words), set(meant.words) - set(node.words)
            is_rare = meant.count >= MIN_RATIO * node.count
            if is_rare and len(ours) == len(theirs) == 1 and not any(map(self._is_real, ours)):
                yield rare[row], self.is_evident(*ours, *theirs)

    def is_evident(self, word: str, usual: str) -> bool:
        """No word, and with the usual letters in another order, or with unlikely ones."""
        dictionary, surprise = self._dictionary, self._dictionary.surprise
        if self._is_real(word) or dictionary.frequency(word) >= UNKNOWN or len(usual) < 3:
            return False
        is_pronounced = surprise(usual) <= MAX_SURPRISE_OF_LETTER * (len(usual) + 1)
        if not (dictionary.is_word(usual) or (is_pronounced and len(usual) >= MIN_WORD_LENGTH)):
            return False
        # Names and technical terms differ in a vowel more often than typos do.
        has_other_vowel = VOWEL.sub("a", word) == VOWEL.sub("a", usual)
        allowed = MIN_SURPRISE + SURPRISE_OF_LETTER * max(0, len(word) - len(usual))
        is_unlikely = surprise(word) - surprise(usual) > allowed and not has_other_vowel
        is_plain = not dictionary.may_be_name(usual) and not dictionary.frequency(word)
        return is_unlikely or sorted(word) == sorted(usual) or (is_plain and _is_slip(word, usual))

    def _is_real(self, word: str) -> bool:
        return not is_word(word) or has_han(word) or self._dictionary.is_word(word)


def _is_slip(word: str, usual: str) -> bool:
    """A letter typed twice, or one left out within a long word. Few rare terms are made so."""
    inner = range(2, len(usual) - 2) if len(usual) >= MIN_LONG_WORD else ()
    doubled = (usual[: at + 1] + usual[at:] for at in range(len(usual)))
    return word in doubled or any(word == usual[:at] + usual[at + 1 :] for at in inner)


def _initials(nodes: Sequence[Node]) -> list[set[str]]:
    """M and Male, F and Female: only if there are several letters, and each has just one word."""
    letters = [node.text for node in nodes if len(node.text) == 1 and node.text.isalpha()]
    found = [{node.text for node in nodes if node.text[:1] == letter} for letter in letters[:30]]
    return found if found[1:] and all(len(each) == 2 for each in found) else []
