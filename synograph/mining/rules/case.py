"""Where a property tells words apart by case or accents alone: mW and MW, ano and año."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

import regex

from synograph.core.synsets import Value
from synograph.text.dictionary import Dictionary
from synograph.text.spelling import MAX_LENGTH, fold, is_word, written_tokens

MIN_FACTS_IN_EARNEST = 3
MIN_SHARE_IN_EARNEST = 1 / 3  # of the commoner form's facts
MAX_SYMBOL_LENGTH = 3

_PREFIXED_SYMBOL = regex.compile(r"\p{Ll}\p{Lu}\p{Ll}?")  # mW, kPa


class Distinctions:
    """Folds a token, unless the property shows that its case or its accents mean something."""

    def __init__(self, values: Iterable[Value], dictionary: Dictionary) -> None:
        forms: dict[str, Counter[str]] = defaultdict(Counter)
        alone: Counter[str] = Counter()
        for value in values:
            tokens = written_tokens(value.text) if len(value.text) <= MAX_LENGTH else ()
            for token in filter(is_word, tokens):
                forms[fold(token)][token] += value.count
                alone[token] += value.count * (len(tokens) == 1)
        varied = {key: counts for key, counts in forms.items() if len(counts) > 1}
        self._accented = {key for key, counts in varied.items() if _accents_count(counts)}
        cased = {key: counts for key, counts in varied.items() if _differ_in_case(counts)}
        symbols = {
            key: counts
            for key, counts in cased.items()
            if len(key) < MAX_SYMBOL_LENGTH
            or (len(key) == MAX_SYMBOL_LENGTH and not dictionary.is_word(key))
        }
        # Words in several cases, or every code in both, show that case is left to chance here.
        is_careless = len(symbols) < len(cased) or (
            len(symbols) > 1
            and all(form.isupper() or form.islower() for each in symbols.values() for form in each)
        )
        prefixed = {key for key, counts in forms.items() if _has_prefix(key, counts)}
        self._cased = prefixed | {
            key
            for key, counts in symbols.items()
            for uses in (counts.values(), [alone[form] for form in counts])
            if not is_careless and both_in_earnest(*sorted(uses)[-2:])
        }

    def matter(self, folded: Iterable[str]) -> bool:
        return any(token in self._cased or token in self._accented for token in folded)

    def __call__(self, token: str) -> str:
        folded = fold(token)
        if folded in self._cased:
            return token
        return token.lower() if folded in self._accented else folded


def both_in_earnest(one: int, other: int) -> bool:
    """Whether two counts are too even for the rarer form to be a typo."""
    rarer, commoner = sorted((one, other))
    return rarer >= max(MIN_FACTS_IN_EARNEST, MIN_SHARE_IN_EARNEST * commoner)


def _differ_in_case(counts: Counter[str]) -> bool:
    return len({form.lower() for form in counts}) < len(counts)


def _has_prefix(key: str, counts: Counter[str]) -> bool:
    """Milli and mega, or pico and peta, differ by case however rare one of them is."""
    commonest = max(counts.values())
    return key[0] in "mp" and any(
        _PREFIXED_SYMBOL.fullmatch(form) and count >= MIN_SHARE_IN_EARNEST * commonest
        for form, count in counts.items()
        if key != "ml"  # the litre alone has two symbols, l and L
    )


def _accents_count(counts: Counter[str]) -> bool:
    spellings: Counter[str] = Counter()
    for form, count in counts.items():
        spellings[form.replace("İ", "i").casefold().replace("ı", "i")] += count
    return any(
        both_in_earnest(spellings[one], spellings[other]) or _are_rival_marks(one, other)
        for one, other in combinations(spellings, 2)
    )


def _are_rival_marks(one: str, other: str) -> bool:
    """Marks are dropped far more often than exchanged: má, mà and mã are three words."""
    ours, theirs = (Counter(unicodedata.normalize("NFD", each)) for each in (one, other))
    return all(any(map(unicodedata.combining, extra)) for extra in (ours - theirs, theirs - ours))
