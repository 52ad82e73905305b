"""Nodes: the values of a property that the rewrites have reduced to the same tokens."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import regex

from synograph.core.synsets import Value
from synograph.text.dictionary import Dictionary
from synograph.text.spelling import JOINER, Tokens, has_han, is_number, is_word

MAX_PHRASE_TOKENS = 5
NAMES_READ, MIN_NAMES, MIN_SHARE_OF_NAMES = 20, 2, 0.7
PLACEHOLDER: Tokens = ("<missing>",)

Pair = tuple[int, int]  # positions among the nodes: the rarer, then the commoner
Rewrite = Callable[[Tokens], Tokens]

_ADDS_NOTHING = regex.compile(r"^\+|(?:[.:]0+)+$|[a-z]+$")  # +5, 5.0, 5:00, 5th


@dataclass(eq=False)
class Node:
    """What is derived from its tokens is read only once the rewrites are done."""

    head: Value  # the commonest
    values: list[Value]
    count: int
    tokens: Tokens
    iri: str = ""  # of the one thing that its values name, if any of them is an IRI

    @property
    def placeholder(self) -> bool:
        return self.tokens == PLACEHOLDER

    @cached_property
    def words(self) -> Tokens:
        return words_of(self.tokens) or self.tokens

    @cached_property
    def text(self) -> str:
        return " ".join(self.words)

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)

    @cached_property
    def parts(self) -> int:
        return 1 + self.tokens.count(JOINER)

    @cached_property
    def numbers(self) -> Tokens:
        return tuple(_ADDS_NOTHING.sub("", each) for each in self.tokens if is_number(each))

    @cached_property
    def marks(self) -> Tokens:
        """Signs, stars, currency symbols, emoji and the like. Not what may be a list's bullet."""
        is_bulleted = self.words[0] == "*" and any(map(is_word, self.words[1:2]))
        words = self.words[is_bulleted:]
        return tuple(each for each in words if not (is_word(each) or is_number(each)))


def words_of(tokens: Tokens) -> Tokens:
    """Without joiners. Chinese has no spaces, so each character counts as a word."""
    if JOINER not in tokens and "".join(tokens).isascii():
        return tokens
    return tuple(
        word
        for token in tokens
        if token != JOINER
        for word in (token if has_han(token) else (token,))
    )


def unchanged(tokens: Tokens) -> Tokens:
    """The rewrite for a property that needs none."""
    return tokens


def has_names(nodes: Sequence[Node], dictionary: Dictionary) -> bool:
    """Whether the commonest are of people, places or products, and not words of the language."""
    last_words = [word for node in nodes[:NAMES_READ] if is_word(word := node.tokens[-1])]
    names = sum(map(dictionary.may_be_name, last_words))
    return names > max(MIN_NAMES, MIN_SHARE_OF_NAMES * len(last_words))


def token_counts(nodes: Sequence[Node]) -> Counter[str]:
    """In how many facts each token occurs."""
    counts: Counter[str] = Counter()
    for node in nodes:
        for token in node.tokens:
            counts[token] += node.count
    return counts


def phrases(tokens: Tokens, longest: int = MAX_PHRASE_TOKENS) -> Iterator[tuple[int, int]]:
    """The start and end of each run of tokens that neither begins nor ends in a joiner."""
    for start, first in enumerate(tokens):
        if first != JOINER:
            for end in range(start + 1, min(start + longest, len(tokens)) + 1):
                if tokens[end - 1] != JOINER:
                    yield start, end


def replace_phrases(
    tokens: Tokens, replacement: Callable[[Tokens], Tokens | None], longest: int
) -> Tokens:
    """Replace from the left, the longest match first."""
    result: list[str] = []
    start = 0
    while start < len(tokens):
        for end in range(min(start + longest, len(tokens)), start, -1):
            phrase = tokens[start:end]
            if found := JOINER not in (phrase[0], phrase[-1]) and replacement(phrase):
                break
        result += found or phrase
        start = end
    return tuple(result)
