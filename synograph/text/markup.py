"""A value's text as a reader sees it."""

import regex

from synograph.text.spelling import strip_markup

MAX_LABEL_LENGTH = 300


# Template braces, and punctuation left at either end. Not a sign, a star, nor U.S.'s dot.
_DEBRIS = regex.compile(
    r"^(?:[•·:;,|/\s]|[-–#](?=\s+\D))+|\{\{|\}\}|(?:[:;,|/\s]|(?<=\p{Ll}{5})\.)+$"
)


_WRAPPED = regex.compile(r"""\(+([^()]+)\)+|"([^"]+)"|“([^”]+)”""")


def readable(text: str) -> str:
    """The text without markup and debris, unless that is all it has."""
    text = text[: 10 * MAX_LABEL_LENGTH]
    bare = _DEBRIS.sub("", strip_markup(text))
    if wrapped := _WRAPPED.fullmatch(bare):
        bare = wrapped[wrapped.lastindex or 0]
    cleaned = bare.strip() or text
    return cleaned if len(cleaned) <= MAX_LABEL_LENGTH else f"{cleaned[: MAX_LABEL_LENGTH - 1]}…"
