"""What is known about a property's values before looking at them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import regex

from synograph.core.synsets import Value
from synograph.text.dictionary import Dictionary, plain_dictionary
from synograph.text.lexicon import Kind, Lexicon, index_of
from synograph.text.spelling import has_han, normalise
from synograph.text.standard_names import StandardNames

SameAs = Sequence[tuple[str, str]]  # IRIs that the graph says name one thing

_WORD_BOUNDARY = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|_")


class Thesaurus:
    """The user's lexicons, by normalised term. Groups of synonyms are known by number."""

    def __init__(self, lexicons: Sequence[Lexicon] = ()) -> None:
        self.has_exact_groups = any(lexicon.exact for lexicon in lexicons)
        self._lexicons = lexicons
        self._indexes = [index_of(lexicon, normalise) for lexicon in lexicons]
        self._starts = [0, *accumulate(len(lexicon.groups) for lexicon in lexicons)]

    def __len__(self) -> int:
        return self._starts[-1]

    def groups(self, norm: str) -> Sequence[int]:
        numbered = zip(self._starts, self._indexes, strict=False)
        return [start + group for start, index in numbered for group in index(norm)]

    def exact_groups(self, norm: str) -> list[int]:
        return [group for group in self.groups(norm) if self._place(group)[0].exact]

    def kind(self, group: int) -> Kind:
        return self._place(group)[0].kind

    def terms(self, group: int) -> Sequence[str]:
        lexicon, number = self._place(group)
        return lexicon.groups[number]

    def preferred(self, norm: str) -> str | None:
        """The term that a rule maps this one onto, if there is just one."""
        entries = ((self._place(group)[0], self.terms(group)) for group in self.exact_groups(norm))
        found = {term for lexicon, terms in entries for term in terms if term in lexicon.preferred}
        return found.pop() if len(found) == 1 else None

    def _place(self, group: int) -> tuple[Lexicon, int]:
        position = bisect_right(self._starts, group) - 1
        return self._lexicons[position], group - self._starts[position]


@dataclass(frozen=True)
class Knowledge:
    property_name: str  # in plain words: "runway surface"
    language: str
    dictionary: Dictionary
    thesaurus: Thesaurus
    standards: StandardNames
    same_as: SameAs

    @classmethod
    def of(
        cls,
        name: str,
        language: str,
        english: Dictionary,
        thesaurus: Thesaurus,
        standards: StandardNames,
        same_as: SameAs = (),
    ) -> "Knowledge":
        dictionary = english if is_english(language) else plain_dictionary(language)
        words = _WORD_BOUNDARY.sub(" ", name).lower()
        return cls(words, language, dictionary, thesaurus, standards, same_as)


def is_english(language: str) -> bool:
    """Text in no known language is taken for English."""
    return language in ("en", "")


def split_by_language(values: Sequence[Value]) -> dict[str, list[Value]]:
    """IRIs and untagged literals go with the commonest language, which comes first.

    Regions and scripts are ignored, so that en-GB meets en-US, and zh-Hant meets zh-Hans.
    """
    facts: Counter[str] = Counter()
    for value in values:
        facts[_language(value)] += value.count
    untagged = facts.pop("", 0)
    if facts:
        usual = min(facts, key=lambda language: (-facts[language], language))
    else:
        han = sum(value.count for value in values if has_han(value.text))
        usual = "zh" if han > untagged / 10 else ""  # Chinese data has many Latin codes
    parts: dict[str, list[Value]] = defaultdict(list, {usual: []})
    for value in values:
        parts[_language(value) or usual].append(value)
    return dict(parts)


def _language(value: Value) -> str:
    return value.language.partition("-")[0]
