"""Write the Lucene query that finds a half-typed text among the stored norms.

The index splits a norm at spaces only. So a word may also start after an underscore, and in a
script without spaces anywhere.
"""

from functools import cache

import regex
from opencc import OpenCC

MAX_WORDS = 8
MAX_WORD_LENGTH = 30
MAX_FORGIVEN_LENGTH = 40  # of a whole text: compiling its typos is what takes the time
MAX_FORGIVEN_ANYWHERE = 10  # of a word: Lucene refuses an automaton much larger than that one's
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")


def search_query(typed: str, norm: str, *, forgiving: bool) -> str:
    """Every word must start a word of the match or, if `forgiving`, be a typo from doing so."""
    typed_words = typed.casefold().split()
    words = [word[:MAX_WORD_LENGTH] for word in regex.split(r"[\s_]+", norm) if word]
    words = [word for word in words if word != "&"] or words  # the joiner is often left out
    forgiving = forgiving and len(norm) <= MAX_FORGIVEN_LENGTH
    # A norm lacks "and", so a last word that may be on its way to that need not be found.
    optional = {"a", "an"}.intersection(typed_words[1:][-1:]) if len(words) > 1 else set()
    # The s that a norm drops may have been no plural's, but part of a typo: "gars".
    return " ".join(
        f"{'' if word in optional else '+'}"
        f"({_clauses(word, f'{word}s' if f'{word}s' in typed_words else word, forgiving)})"
        for word in words[:MAX_WORDS]
    )


def _clauses(word: str, as_typed: str, forgiving: bool) -> str:
    """A regular expression scores its boost, however well it matches."""
    letters = _letters(word)
    unspaced = bool(_UNSPACED.search(word))
    ending = ".*" if as_typed == word else "([s_].*)?"  # "gars" is no start of "garden"
    clauses = [f"/{'.*' if unspaced else '(.*_)?'}{''.join(letters)}{ending}/^2"]
    # Another digit makes another value, and a short word is one typo from too many.
    if forgiving and word.isalpha() and len(as_typed) >= (3 if unspaced else 4):
        typos = _typos(letters) if len(word) >= 4 or unspaced else []
        typos += _typos(_letters(as_typed)) if as_typed != word else []
        anywhere = unspaced and len(word) <= MAX_FORGIVEN_ANYWHERE
        clauses.append(f"/{'.*' if anywhere else ''}({'|'.join(typos)}).*/^2")
        if len(word) >= 7:
            clauses.append(f"{word}~2^0.01")
    return " ".join(clauses)


def _typos(letters: list[str]) -> list[str]:
    """With one letter wrong, added, left out, or swapped with the next."""
    variants: list[list[str]] = []
    for place, letter in enumerate(letters):
        before, after = letters[:place], letters[place + 1 :]
        variants += (
            [*before, ".?", *after],
            [*before, ".", letter, *after],
            [*before, *after[:1], letter, *after[1:]],
        )
    return ["".join(variant) for variant in variants]


def _letters(word: str) -> list[str]:
    """A pattern for each. A Chinese character is found in its simplified and traditional forms."""
    if not _UNSPACED.search(word):
        return [_literal(letter) for letter in word]
    # Which form a character takes can depend on its word.
    written = [word, *(str(converter.convert(word)) for converter in _converters())]
    forms = zip(*(each for each in written if len(each) == len(word)), strict=True)
    return [f"[{''.join(map(_literal, dict.fromkeys(each)))}]" for each in forms]


@cache
def _converters() -> list[OpenCC]:
    return [OpenCC(name) for name in ("t2s", "s2t", "s2tw")]


def _literal(letter: str) -> str:
    # A backslash before a letter would make a class, such as \d.
    return letter if letter.isalnum() or not letter.isascii() else f"\\{letter}"
