"""Reasons why two values cannot be synonyms, however well they score."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import pairwise, product, starmap

import regex
from rapidfuzz.distance import OSA

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node
from synograph.mining.rules.case import both_in_earnest
from synograph.mining.rules.vocabularies import has_ratios
from synograph.text.spelling import JOINER, fold, is_identifier, is_number, is_word, split_parts
from synograph.text.standard_names import key_of

NEGATIONS = frozenset({"not", "non", "no", "never", "without", "anti", "un", "semi", "ex"})
NEGATIVE_PREFIXES = ("un", "in", "im", "il", "ir", "non", "dis", "de", "anti", "a")
# A former mayor is no mayor, and nor is a deputy or an aspiring one.
PRIVATIVES = NEGATIONS | frozenset(
    """former formerly retired past previous future aspiring prospective trainee student candidate
    deputy vice assistant asst associate acting shadow sub co fake false faux mock imitation
    artificial synthetic simulated toy pseudo quasi almost nearly partly half post pre neo proto
    possibly possible probably probable maybe suspected alleged attempted free like except other
    than or minus less unknown none""".split()
)
# Words around which order matters: English to French is not French to English.
DIRECTED = frozenset(
    "to from into over under above below on by for via after before than then vs versus per "
    "formerly former previously originally later now was except with".split()
)
CONDITIONS = frozenset(
    "with except excluding excl including incl besides unless only other before after over under "
    "above below more less or".split()
)
# Endings that give one stem different roles: employer and employee, follows and followed.
ROLE_ENDINGS = (("er", "or"), ("ee",), ("ed",), ("ing", "s", "es"))
# Chinese has no dictionary here. Negations, sex and "deputy" matter on their own ...
HAN_MARKS = frozenset("不非无未没否反男女雌雄副")
# ... and these matter against each other.
HAN_CONTRASTS = (
    "公母 东西南北中 上中下 左右 前后 内外 大中小 高中低 正负 阴阳 单双多 甲乙丙丁".split()
)
MIN_UNITS = 5
USUAL_WORD = 3.0  # on the Zipf scale
MIN_SHARE_OF_COMBINATIONS = 0.3

_HAN_NUMERAL = regex.compile("[零〇一二两三四五六七八九十百千万]")
_LEADS_ON = regex.compile(r"\w\s*[\p{Pd}:]\s*\w")
_SETS_APART = regex.compile(r"[,;|，；]")
_CAPTION = regex.compile(r"\S\|\S")  # a wiki link that has lost its brackets
_SETS_OFF = regex.compile(r"[(\[,（]")


class Veto(StrEnum):
    """Each completes "they are apart because of ..."."""

    PLACEHOLDER = "a placeholder"
    IRIS = "different IRIs"
    SIGNS = "different signs"
    NUMBERS = "different numbers"
    ORDER = "the order of their words"
    CASE = "case or accents, which this property uses"
    LETTERS = "different letters"
    NAMES = "different standard names"
    NEGATION = "a negation"
    CONDITION = "a condition or an exception"
    QUALIFIER = "a word such as former or deputy"
    ROLE = "a role or a passive"
    SUFFIX = "a suffix to a name"
    SEXES = "different sexes"
    OPPOSITES = "opposite words"
    SIBLINGS = "sibling words"
    PART = "a combination and its part"
    CHARACTERS = "contrasting characters"
    SHORT_WORD = "a short word that may stand for itself"
    LOOK_ALIKE = "a spelling that may be another word"
    REPLACED = "one word in place of another"
    COMMON = "two common values in a tidy property"
    GENERATED = "an expression that was only generated"
    AMBIGUOUS = "an abbreviation that fits several values"


# These are about one link, which the comparer judges, and do not hold across groups.
DOUBTS = frozenset({Veto.LOOK_ALIKE, Veto.REPLACED, Veto.COMMON, Veto.AMBIGUOUS})
# These are so seldom wrong that their pairs are not even suggested.
CERTAIN = frozenset({Veto.PLACEHOLDER, Veto.NAMES, Veto.NEGATION, Veto.SEXES, Veto.OPPOSITES})


class Vetoes:
    """Compares nodes as the rewrites left them."""

    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self._dictionary = knowledge.dictionary
        self._names = knowledge.standards.native(knowledge.language)
        self._alone = alone = {node.tokens for node in nodes}
        letters = Counter(
            word
            for node in nodes
            for before, word in pairwise(node.words)
            if _is_letter(word) and is_number(before)
        )
        # The m of 750 m goes without saying. The A of 35A is one of several.
        self._units = {
            letter for letter, n in letters.items() if n >= max(MIN_UNITS, letters.total() / 2)
        }
        self._has_ratios = has_ratios(nodes, knowledge)
        lists = [split_parts(node.tokens) for node in nodes if node.parts > 1]
        self._has_lists = _is_usual([any(part in alone for part in each) for each in lists])
        self._has_mixtures = _is_usual(
            [all((word,) in alone for word in node.words) for node in nodes if len(node.words) > 1]
        )

    def __call__(self, one: Node, other: Node) -> Veto | None:
        """The first that applies."""
        if one.placeholder or other.placeholder:
            return Veto.PLACEHOLDER
        if one.iri and other.iri and one.iri != other.iri:
            return Veto.IRIS
        if one.marks != other.marks:
            return Veto.SIGNS
        if _numbers_differ(one, other):
            return Veto.NUMBERS
        if self._lists_beside(one, other) or self._lists_beside(other, one):
            return Veto.PART
        left = [word for word in one.words if word not in other.words]
        right = [word for word in other.words if word not in one.words]
        if not left and not right:
            return self._of_same_words(one, other)
        return self._of_words(left, right) or self._of_wholes(one, other, left, right)

    def _of_same_words(self, one: Node, other: Node) -> Veto | None:
        fewer, more = sorted((one.words, other.words), key=len)
        if self._is_tag(list((Counter(more) - Counter(fewer)).elements())):
            return Veto.LETTERS  # B-52, B-52B
        return Veto.ORDER if self._order_counts(one, other) else None

    def _of_words(self, left: list[str], right: list[str]) -> Veto | None:
        pairs, antonyms = list(product(left, right)), self._dictionary.antonyms
        if not {*map(fold, left)}.isdisjoint(map(fold, right)):
            return Veto.CASE
        if (_is_code(left) and _is_code(right)) or self._is_tag(left + right):
            return Veto.LETTERS
        if _negated(left, right) != _negated(right, left):
            return Veto.NEGATION
        if _has_condition(left, right) or _has_condition(right, left):
            return Veto.CONDITION
        if any(starmap(_are_roles, pairs)):
            return Veto.ROLE
        if self._feminine(left, right) != self._feminine(right, left):
            return Veto.SEXES
        is_negated = not NEGATIONS.isdisjoint(left + right)  # inactive, not active
        if not is_negated and any(b in antonyms(a) or a in antonyms(b) for a, b in pairs):
            return Veto.OPPOSITES
        if any(starmap(self._are_siblings, pairs)):
            return Veto.SIBLINGS
        return Veto.CHARACTERS if _han_contrast(set(left), set(right)) else None

    def _of_wholes(self, one: Node, other: Node, left: list[str], right: list[str]) -> Veto | None:
        if (not right and _is_qualified(one, left)) or (not left and _is_qualified(other, right)):
            return Veto.QUALIFIER
        if _ends_in_role(one, left) != _ends_in_role(other, right):
            return Veto.ROLE
        if len(left) == len(right) == 1 and (
            _is_suffixed(one, left[0], right[0]) or _is_suffixed(other, right[0], left[0])
        ):
            return Veto.SUFFIX
        if self._name_others(key_of(one.tokens), key_of(other.tokens)) or self._name_others(
            "".join(left), "".join(right)
        ):
            return Veto.NAMES
        if (not right and self._lists_more(one, other)) or (
            not left and self._lists_more(other, one)
        ):
            return Veto.PART
        if self._has_ratios and "".join(one.words) == "".join(other.words):  # m/s, ms
            return Veto.SIGNS if one.parts != other.parts else None
        if len(left) == len(right) == 1 and len(one.words) > 1:
            sides = (left[0], one), (right[0], other)
            short, long = sorted(sides, key=lambda side: len(side[0]))
            return Veto.SHORT_WORD if self._stands_for_itself(*short, *long) else None
        return None

    def _stands_for_itself(self, short: str, shorter: Node, long: str, longer: Node) -> bool:
        """Bus tour, business tour; B-movie, bad movie. Nothing shows that it is cut short."""
        dictionary = self._dictionary
        if not (long.startswith(short) and dictionary.is_word(long)):
            return False
        written = regex.escape(short)
        if len(short) == 1:
            return bool(regex.search(rf"(?i)\b{written}-\p{{L}}{{3}}", shorter.head.text))
        return (
            len(short) > 2
            and dictionary.frequency(short) >= USUAL_WORD
            and short not in dictionary.relatives(long)
            and (shorter.count >= longer.count or both_in_earnest(shorter.count, longer.count))
            and not regex.search(rf"(?i)\b{written}\s?\.", shorter.head.text)
        )

    def _is_tag(self, differing: list[str]) -> bool:
        return len(differing) == 1 and _is_letter(differing[0]) and differing[0] not in self._units

    def _lists_beside(self, listing: Node, item: Node) -> bool:
        """Whether it lists the item and another value, even of the same words: Tea/Green tea."""
        if listing.parts == 1 or item.parts > 1:
            return False
        parts = set(split_parts(listing.tokens))
        return item.tokens in parts and any(
            part in self._alone and {*part} <= {*item.tokens} for part in parts - {item.tokens}
        )

    def _lists_more(self, longer: Node, shorter: Node) -> bool:
        """Whether it has a further item: one that is a value itself, or that "and" adds."""
        further = [
            part for part in split_parts(longer.tokens) if set(part).isdisjoint(shorter.tokens)
        ]
        is_list = self._has_lists or not _SETS_APART.search(longer.head.text)
        is_caption = bool(_CAPTION.search(longer.head.text))
        return longer.parts > shorter.parts + is_caption and any(
            is_list or part in self._alone for part in further
        )

    def _order_counts(self, one: Node, other: Node) -> bool:
        """Unless the property, or the way that they are written, shows a combination."""
        first, second = ([w for w in node.words if w not in node.marks] for node in (one, other))
        if first == second or sorted(first) != sorted(second):
            return False
        if self._cuts_compound(one, other) or self._cuts_compound(other, one):
            return True
        if _counts_otherwise(first, second):
            return True
        if not DIRECTED.isdisjoint(one.words) or not NEGATIONS.isdisjoint(one.words):
            return not _same_parts(one, other)
        texts = f"{one.head.text}\n\n{other.head.text}"
        if one.parts > 1 and other.parts > 1:
            if "/" in texts and (self._has_ratios or not self._has_lists):
                return True
            ours, theirs = (set(map(frozenset, split_parts(n.tokens))) for n in (one, other))
            # Light blue and dark green is not dark blue and light green.
            return ours != theirs and min(map(len, ours | theirs)) > 1
        if self._has_mixtures and all((word,) in self._alone for word in one.words):
            return bool(_LEADS_ON.search(texts)) and both_in_earnest(one.count, other.count)
        if _SETS_OFF.search(texts):  # Pie, pumpkin; but Floor (3) is not 3 floors
            return len(one.words) == 2 and bool(one.numbers)
        is_short = len(one.words) == 2 or _LEADS_ON.search(texts)
        return bool(is_short) or both_in_earnest(one.count, other.count)

    def _cuts_compound(self, one: Node, other: Node) -> bool:
        """Ice cream and tea, ice tea and cream"""
        neighbours = set(map(frozenset, pairwise(other.tokens)))
        return len(one.words) > 2 and any(
            frozenset(pair) not in neighbours and self._dictionary.is_word(" ".join(pair))
            for pair in pairwise(one.tokens)
        )

    def _name_others(self, one: str, other: str) -> bool:
        """Niger and Nigeria, UK and Ukraine: entries of one vocabulary, and never the same one."""
        if one not in self._names or other not in self._names:
            return False
        shared = [
            (a.entry == b.entry, a.is_code and b.is_code)
            for a, b in product(self._names[one], self._names[other])
            if a.vocabulary == b.vocabulary
        ]
        return (False, False) in shared and not any(same for same, _ in shared)

    def _feminine(self, words: list[str], others: list[str]) -> bool:
        """F, fem and femal may still stand for female."""
        return any(map(self._dictionary.is_feminine, words)) and all(
            len(each) > 2 and self._dictionary.is_word(each) for each in others
        )

    def _are_siblings(self, one: str, other: str) -> bool:
        """Red and blue, asphalt and concrete: two kinds of the same thing."""
        dictionary = self._dictionary
        shared = min(len(one), len(other)) > 2 and dictionary.kinds(one) & dictionary.kinds(other)
        return bool(shared) and other not in dictionary.synonyms(one)


def _negated(words: list[str], others: list[str]) -> bool:
    if len(words) == len(others) == 1 and words[0].startswith(others[0]):
        return words[0].removeprefix(others[0]) in ("less", "out", "nt")  # but N may be No
    return not NEGATIONS.isdisjoint(words) or any(
        word.removesuffix(other) in NEGATIVE_PREFIXES
        for word, other in product(words, others)
        if len(other) > 2 and word.endswith(other)
    )


def _has_condition(words: list[str], others: list[str]) -> bool:
    """One that the other value has not merely misspelt."""
    found = CONDITIONS.intersection(words)
    return bool(found) and any(all(OSA.distance(a, b) > 1 for b in others) for a in found)


def _are_roles(one: str, other: str) -> bool:
    if one[:3] != other[:3]:
        return False
    ours, theirs = (
        {
            word.removesuffix(ending): role
            for role, endings in enumerate(ROLE_ENDINGS)
            for ending in endings
            if word.endswith(ending) and len(word) > len(ending) + 2
        }
        for word in (one, other)
    )
    return any(ours[stem] != theirs[stem] for stem in ours.keys() & theirs.keys())


def _is_qualified(node: Node, extra: list[str]) -> bool:
    """At the end, co is a company or a county."""
    return not PRIVATIVES.isdisjoint({*extra} - {"co"} if node.words[-1] == "co" else extra)


def _ends_in_role(node: Node, differing: list[str]) -> bool:
    """Founded by, part of"""
    last = node.words[-1]
    return len(node.words) > 1 and last in differing and (last in DIRECTED or last == "of")


def _is_suffixed(node: Node, longer: str, shorter: str) -> bool:
    """The X of UberX is no typo, and nor is the s of getUsers."""
    if not longer.startswith(shorter):
        return False
    written = regex.search(rf"(?i){regex.escape(longer)}", node.head.text)
    is_set_off = written and written[0][len(shorter) :].isupper() and not written[0].isupper()
    return bool(is_set_off or (is_identifier(node.head.text) and longer == f"{shorter}s"))


def _is_usual(signs: list[bool]) -> bool:
    return sum(signs) >= max(2, MIN_SHARE_OF_COMBINATIONS * len(signs))


def _same_parts(one: Node, other: Node) -> bool:
    return JOINER in one.tokens and Counter(split_parts(one.tokens)) == Counter(
        split_parts(other.tokens)
    )


def _numbers_differ(one: Node, other: Node) -> bool:
    """A number on one side only is for the scorer to judge, and so is one restated in brackets."""
    if not one.letters.isascii():
        ours, theirs = (_HAN_NUMERAL.findall(node.letters) for node in (one, other))
        if ours and theirs and ours != theirs and not _same_parts(one, other):
            return True
    if not one.numbers or not other.numbers or one.numbers == other.numbers:
        return False
    # A list may have any order, but not one of bare numbers: it may be a date, a score or a place.
    if _same_parts(one, other) and all(any(map(is_word, each)) for each in split_parts(one.tokens)):
        return False
    longer = max(one, other, key=lambda node: len(node.numbers))
    return len({*one.numbers, *other.numbers}) > 1 or "(" not in longer.head.text


def _counts_otherwise(one: Sequence[str], other: Sequence[str]) -> bool:
    """2 cats 3 dogs, 2 dogs 3 cats: the same things follow other numbers."""
    ours, theirs = (
        sorted((word, number) for number, word in pairwise(words) if is_number(number))
        for words in (one, other)
    )
    return ours != theirs and [word for word, _ in ours] == [word for word, _ in theirs]


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isascii() and word.isalpha()


def _is_code(words: list[str]) -> bool:
    return len(words) == 1 and len(words[0]) <= 2 and words[0].isascii() and is_word(words[0])


def _han_contrast(ours: set[str], theirs: set[str]) -> bool:
    if "".join(ours | theirs).isascii():
        return False
    return bool((ours | theirs) & HAN_MARKS) or any(
        ours.intersection(each) and theirs.intersection(each) for each in HAN_CONTRASTS
    )
