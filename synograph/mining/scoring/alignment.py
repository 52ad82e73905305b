"""How the words of two values correspond: equal, related in some way, or left over."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache, lru_cache
from itertools import product

from rapidfuzz.distance import OSA, Prefix

from synograph.text.abbreviations import initials, shortens
from synograph.text.dictionary import Dictionary
from synograph.text.spelling import Tokens, is_number, plain_singular

MAX_INITIALS = 7
MAX_WORDS = 24  # of each value; the rest are not compared
REMEMBERED_PAIRS = 1 << 17


class Relation(IntEnum):
    """The closest first."""

    SPACING = 1
    FORM = 2
    TYPO = 3
    PREFIX = 4
    SYNONYM = 5
    STEM = 6
    SKELETON = 7
    DISTANT_TYPO = 8
    INITIALS = 9


SHORTENINGS = (Relation.PREFIX, Relation.SKELETON, Relation.INITIALS)


@dataclass(slots=True)
class Alignment:
    equal: list[str]
    left: list[str]  # what only the first value has
    right: list[str]
    related: list[tuple[Relation, str, str]] = field(default_factory=list)  # left, then right
    # Words that only repeat the rest of their own value, as its initials do.
    restated_left: Tokens = ()
    restated_right: Tokens = ()

    @property
    def restated(self) -> int:
        return len(self.restated_left) + len(self.restated_right)

    @property
    def unmatched(self) -> tuple[int, int]:
        """How many words each has left over, the fewer first."""
        ours, theirs = len(self.left), len(self.right)
        return (ours, theirs) if ours < theirs else (theirs, ours)


class Aligner:
    def __init__(self, dictionary: Dictionary) -> None:
        self._dictionary = dictionary
        self._restates = lru_cache(REMEMBERED_PAIRS)(self._is_restated)
        self.relation = lru_cache(REMEMBERED_PAIRS)(self._relation)

    def __call__(self, one: Tokens, other: Tokens) -> Alignment:
        one, other = one[:MAX_WORDS], other[:MAX_WORDS]
        found = Alignment([], [], list(other))
        for word in one:
            if word in found.right:
                found.right.remove(word)
                found.equal.append(word)
            else:
                found.left.append(word)
        if found.left and found.right:
            self._match_phrases(found)
            self._match_words(found)
        found.restated_left = self._take_restated(found.left, one)
        found.restated_right = self._take_restated(found.right, other)
        return found

    def _take_restated(self, words: list[str], whole: Tokens) -> Tokens:
        """Of two words that restate each other, one stays: the longer."""
        taken: Tokens = ()
        for word in sorted(words, key=len):
            at = whole.index(word)
            if self._restates(word, rest := whole[:at] + whole[at + 1 :]):
                words.remove(word)
                taken, whole = (*taken, word), rest
        return taken

    def _match_phrases(self, found: Alignment) -> None:
        """One side's word against several of the other's."""
        left, right = " ".join(found.left), " ".join(found.right)
        if " " in left + right and right in self._dictionary.synonyms(left):
            found.related.append((Relation.SYNONYM, left, right))
            found.left, found.right = [], []
        for words, others in ((found.left, found.right), (found.right, found.left)):
            for word in list(words) if len(others) > 1 else ():
                for relation, start, end in _runs_for(word, others):
                    run = " ".join(others[start:end])
                    sides = (word, run) if words is found.left else (run, word)
                    found.related.append((relation, *sides))
                    words.remove(word)
                    del others[start:end]
                    break

    def _match_words(self, found: Alignment) -> None:
        pairs = product(found.left, found.right)
        for relation, a, b in sorted((r, a, b) for a, b in pairs if (r := self.relation(a, b))):
            if a in found.left and b in found.right:
                found.related.append((relation, a, b))
                found.left.remove(a)
                found.right.remove(b)

    def _is_restated(self, word: str, rest: Tokens) -> bool:
        """Vulnerable (VU), Grey/Gray"""
        return (
            word in rest
            or any(_runs_for(word, rest))
            or any(self.relation(word, each) in _RESTATING for each in rest if len(word) > 1)
        )

    def _relation(self, one: str, other: str) -> Relation | None:
        if one[0] != other[0] and min(len(one), len(other)) < 2:
            return None
        if is_number(one) or is_number(other):
            same = one.lstrip("+").removesuffix("th") == other.lstrip("+").removesuffix("th")
            return Relation.FORM if same or other == f"{one}:00" or one == f"{other}:00" else None
        dictionary = self._dictionary
        short, long = (other, one) if len(other) < len(one) else (one, other)
        typos, stem = OSA.distance(one, other), Prefix.similarity(one, other)
        if (
            plain_singular(one) == plain_singular(other)
            or one in dictionary.relatives(other)
            or other in dictionary.relatives(one)
        ):
            return Relation.FORM
        if typos == 1 and len(long) > 2 + (stem == len(short)):
            return Relation.TYPO
        if stem == len(short):
            return Relation.PREFIX
        if one in dictionary.synonyms(other) or other in dictionary.synonyms(one):
            return Relation.SYNONYM
        if stem >= max(4, len(short) - 3):
            return Relation.STEM
        if len(short) <= min(6, len(long) - 1) and shortens(short, long):
            return Relation.SKELETON
        return Relation.DISTANT_TYPO if len(short) > 4 and typos <= len(long) / 3 else None


aligner = cache(Aligner)  # all properties share what it remembers, and the limit on that

_RESTATING = (Relation.FORM, Relation.PREFIX, Relation.SYNONYM)


def _runs_for(word: str, others: Sequence[str]) -> Iterator[tuple[Relation, int, int]]:
    """Runs of several words that spell it, or that have it for their initials."""
    for start, first in enumerate(others if len(word) > 1 else ()):
        if first[0] == word[0] and not is_number(word):
            for end in range(min(len(others), start + MAX_INITIALS + 2), start + 1, -1):
                run = others[start:end]
                if "".join(run) == word:
                    yield Relation.SPACING, start, end
                elif word in initials(run):
                    yield Relation.INITIALS, start, end
