"""Reduce a text to the tokens that carry its meaning, with no dictionary and no context.

Stores hold the result of `normalise` as `norm`, so a change to it needs a migration.
"""

import hashlib
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

import regex
from anyascii import anyascii

from synograph.text.markup import repaired, without_markup

Tokens = tuple[str, ...]

MAX_LENGTH = 300  # a longer text is prose, which only ever matches its like
JOINER = "&"  # the token between the parts of a list
HYPHEN = "‐"  # between a word and a number, where it may or may not be a minus: UTC-5, F-16

_PLAIN = regex.compile(r"[A-Za-z]+(?: [A-Za-z]+)*")
_IDENTIFIER = regex.compile(r"[a-z]{2,}(?:[A-Z]\w*|(?:_[a-z\d]+)+)|[/@][\w.-]+/\S*|/\w+")
_HAN = regex.compile(r"\p{Han}")
_PLURAL = regex.compile(r"[a-z]{2,}[a-hj-rtv-z]s")
# Compatibility forms would make these a space and an accent, or other digits: 2½ is not 21/2.
_BEFORE_COMPOSING = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\p{L}{3})\((?i:e?s)\)|[®™©]", " "),
        (r"[`´ʹʻʼʽ‘’′]", "'"),
        (r"(?<=\d)(?=[⁰¹²³⁴-⁹⁻])", "^"),
        (r"(?<=\d)(?=\p{No})", " "),
    )
]
_AFTER_COMPOSING = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[\p{Cf}\ufe0f]", ""),
        (r"[\p{Pd}−]", "-"),
        (r"-+>", "→"),
        (r"(?i)(?<![\w/])w/o\b", "without"),
        (r"(?i)(?<=\w\w )w/", "with "),
        (r"(?<=\p{L})\^(?=\d)|\ufffd", ""),  # m^2
        (r"[≤⩽]", "<="),
        (r"[≥⩾]", ">="),
        (r"(?<=\p{L})'(?=\p{L})", ""),
        (
            r"(?<=(?<!\p{L})\p{L})\. ?(?=\p{L}\.)|(?<=(?<!\p{L})\p{L})\.(?=\p{L}(?!\p{L}))",
            "",
        ),  # U.S.A
        (r"(?<=(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})*),(?=\d{3}(?!\d))", ""),
        (r"(?<=\d) *([/⁄-]) +(?=\d)|(?<=\d) +([/⁄])(?=\d)", r"\1\2"),
        (r"(?<=^|[\s(])([-+±]) +(?=\d)(?<!\p{L}{4} - +)", r"\1"),
        (r"(?<=\p{L})-(?=\d)", HYPHEN),
        (r"(?<=(?<!\w)(?:\p{L}{1,3}|\d+)) (-)$", r"\1"),
        (r"(?<=\p{L}{3}|\p{Han})\+(?= ?\p{L})|(?<=\w )\+(?= \p{L})", "&"),  # between two words
    )
]
_TOKEN = regex.compile(
    r"""
    (?: (?<![\d+])[-+±‐] | (?<!\w)\. )? \d+ (?: [.,:/⁄-]\d+ )*        # -5, 3.5, 1/2
    | \p{Latin} [\p{Latin}\p{M}]* | [[\p{L}\p{M}]--\p{Latin}]+
    | [&/,;、・|]
    | ^\( (?= \p{Sc}? \d[\d.,]* \)$ )                                  # a loss of (500)
    | (?<= (?<!\p{L}) \p{L}{1,3} -* | \d ) - (?= -* (?: $ | [),;/] | \p{Han} ) )  # AB-
    | (?<=\w) \# | (?<=\d) ['"] | ! (?==)
    | (?<! \w\s? ) = | = (?= \s?\d )                                   # not that of "key = value"
    | [[\p{S}*?%‰†‡@]--=]
    """,
    regex.VERBOSE | regex.V1,
)
_JOINERS = frozenset("&/,;、・|")
# Marks that writers leave out at will. In most other scripts a mark makes another letter.
_OPTIONAL_MARKS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Arabic}\p{Hebrew}ـ]\p{M}*)\p{M}|ـ")
_LATIN_LETTER = regex.compile(r"[\p{Latin}--a-zA-Z]", regex.V1)
_PERSIAN = str.maketrans("کی", "كي")


@lru_cache(1 << 16)
def fold(token: str) -> str:
    """Without case or accents."""
    if token.isascii():
        return token.lower()
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", token)).translate(_PERSIAN)
    plain = _LATIN_LETTER.sub(lambda letter: anyascii(letter[0]) or letter[0], bare)
    return unicodedata.normalize("NFC", plain.casefold()) or token


@lru_cache(1 << 17)  # mining asks several times for each value
def written_tokens(text: str) -> Tokens:
    """Words, numbers, joiners and marks, with their case and accents."""
    if _PLAIN.fullmatch(text):
        return tuple(text.split())
    text = without_markup(repaired(text))
    for pattern, replacement in _BEFORE_COMPOSING:
        text = pattern.sub(replacement, text)
    text = unicodedata.normalize("NFKC", text)
    for pattern, replacement in _AFTER_COMPOSING:
        text = pattern.sub(replacement, text)
    return tuple(_TOKEN.findall(text.strip()))


def tokenize(text: str, spell: Callable[[str], str] = fold) -> Tokens:
    """In the text's order, and never empty."""
    if len(text) > MAX_LENGTH:
        prose = " ".join(text.casefold().split()).encode(errors="surrogatepass")
        return (f"#{hashlib.blake2b(prose, digest_size=12).hexdigest()}",)
    tokens = [JOINER if each in _JOINERS else spell(each) for each in written_tokens(text)]
    # With nothing to join it is a word, as Andorra's code is in AND;CYM.
    for at in range(1, len(tokens) - 1):
        if tokens[at].lower() == "and" and tokens[at + 1] != JOINER:
            tokens[at] = JOINER
    # "A" stays, because it is often no article: A minor, A division.
    if len(tokens) > 1 and tokens[0] == "the" and is_word(tokens[1]):
        del tokens[0]
    joined = join_parts(split_parts(tokens)) if JOINER in tokens else tuple(tokens)
    return joined or ("".join(text.casefold().split()) or "-",)


def split_parts(tokens: Sequence[str]) -> list[Tokens]:
    parts: list[list[str]] = [[]]
    for token in tokens:
        if token == JOINER:
            parts.append([])
        else:
            parts[-1].append(token)
    return [tuple(part) for part in parts if part]


def join_parts(parts: Sequence[Tokens]) -> Tokens:
    return tuple(token for part in parts for token in (JOINER, *part))[1:]


def is_number(token: str) -> bool:
    return token.lstrip(f"+-±.{HYPHEN}")[:1].isdecimal()


def is_word(token: str) -> bool:
    return token[:1].isalpha()


def is_identifier(text: str) -> bool:
    """A name in a program, such as readFile, list_orders or /api/users."""
    return bool(_IDENTIFIER.fullmatch(text))


def normalise(text: str) -> str:
    """Equal for texts that differ in case, accents, punctuation, joiners or a plain plural."""
    return norm_of(tokenize(text))


def norm_of(tokens: Tokens) -> str:
    return " ".join(map(plain_singular, tokens)).replace(HYPHEN, "-")[: 2 * MAX_LENGTH]


def plain_singular(token: str) -> str:
    return token[:-1] if token.endswith("s") and _PLURAL.fullmatch(token) else token


def has_han(text: str) -> bool:
    return not text.isascii() and bool(_HAN.search(text))
