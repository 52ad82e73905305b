"""Write the Lucene query that finds a half-typed text among the stored norms.

The index splits a norm at spaces only. So a word may also start after an underscore, and in a
script without spaces anywhere.
"""

from functools import cache
from itertools import combinations, pairwise

import regex
from more_itertools import mark_ends
from opencc import OpenCC

MAX_WORDS = 8
MAX_WORD_LENGTH = 30
MAX_FORGIVEN_LENGTH = 40  # of a whole text: compiling its typos is what takes the time
MAX_FORGIVEN_ANYWHERE = 10  # of a word: Lucene refuses an automaton much larger than that one's
MAX_RESPACED_LENGTH = 20  # the ways to cut a text grow with the square of its length
MIN_PIECE_LENGTH = 3
_SOUND_ALIKE = [("f", "ph"), ("ph", "f"), ("k", "ch"), ("kw", "qu"), ("x", "ks"), ("ks", "x")]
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
    query = " ".join(
        f"{'' if word in optional else '+'}"
        f"({_clauses(word, f'{word}s' if f'{word}s' in typed_words else word, forgiving)})"
        for word in words[:MAX_WORDS]
    )
    others = _respaced(typed_words) if forgiving and query else []
    return " ".join(f"({each})" for each in [query, *others]) if others else query


def _respaced(typed_words: list[str]) -> list[str]:
    """Queries for the same letters with spaces left out or put in: "unitedstates"."""
    letters = "".join(typed_words)
    if not (letters.isascii() and letters.isalpha() and len(letters) <= MAX_RESPACED_LENGTH):
        return []
    if len(typed_words) > 1:
        return [f"{letters.removesuffix('s')}*^2"]
    places = range(MIN_PIECE_LENGTH, len(letters) - MIN_PIECE_LENGTH + 1)
    cuts = [*combinations(places, 1), *combinations(places, 2)]
    splits = ([letters[a:b] for a, b in pairwise([0, *each, None])] for each in cuts)
    # A norm has no plural's s and no "and". A constant score keeps the commonest first.
    return [
        " ".join(
            f"+/{piece.removesuffix('s')}{'.*' if last else 's?'}/"
            for _, last, piece in mark_ends(pieces)
            if piece != "and"
        )
        for pieces in splits
        if min(map(len, pieces)) >= MIN_PIECE_LENGTH
    ]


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
        typos += (word.replace(*pair) for pair in _SOUND_ALIKE if pair[0] in word)
        anywhere = unspaced and len(word) <= MAX_FORGIVEN_ANYWHERE
        clauses.append(f"/{'.*' if anywhere else ''}({'|'.join(typos)}).*/^2")
        if len(word) >= 7:
            clauses.append(f"{word}~2^0.01")
    elif forgiving and unspaced and len(letters) == 2:  # too short to stand for a start
        first, second = letters
        clauses.append(f"/{first}.|.{second}|{second}{first}/^2")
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
