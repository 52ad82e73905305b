"""Learn from a property's values what separates a list, and split those that are one.

A comma lists things in "Actress, singer" and qualifies one in "Topeka, Kansas". The values tell
which: an item of a list also stands first or alone elsewhere, and a qualifier only ever follows.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import regex

from synograph.text.chinese import word_spans
from synograph.text.regions import countries, regions

VERSION = 4  # raise it with any change to what is split, and every property is mined again
MAX_PARTS = 20
MAX_LENGTH = 1000  # of a list
MAX_WORDS = 9  # of a part; two Chinese characters count as one

# The share of a separator's pieces that behave as items, from which on it is believed ...
LISTS_ANYTHING = 0.25  # between any two pieces,
LISTS_THE_KNOWN = 0.16  # or between two that the property has elsewhere.
QUALIFIER_RATIO = 3  # a piece that follows this much more often than it leads is partly a qualifier
MAX_ECHOES = 0.2  # of the cuts at a bar
MIN_MOVABLE = 0.3  # of them, whose pieces also stand alone or on the other side of one
MAX_ADDRESSES = 0.25  # of the cuts at any separator
MIN_SURE_LISTS = 0.08  # of the values, for a property to be one of lists however they are written
MIN_FULL_NAMES = 0.7  # of the values, for a property to be one of people

_SEPARATOR = regex.compile(
    r"""
    (?P<mark> [、;；•→\n] | <br\s*/?> | \s[·*]\s | \*(?=\s*[\p{Han}{]) )
    | (?P<comma> [,，] ) | (?P<slash> [/／] ) | (?P<bar> \| )
    | (?P<plus> (?<=\p{L}{2}\s?) \+ (?=\s?\p{L}{2}) )
    | (?P<conjunction> \band\b | & | 以及 | (?<=[^\s,，、]{2}|[,，、]) [和与與及兼] (?=\S{2}) )
    | (?P<space> (?<=[\p{Han}）)]) [ \u3000]+ (?=\p{Han}) | (?<=\}\}|[）)]) [ ]+ (?=\{\{) )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_SEPARATORS_BY_STRENGTH = ("mark", "comma", "slash", "bar", "plus", "conjunction", "space")
_BRACKETED = regex.compile(
    r"""
    (?<nest> [(（\[{《【“「]
        (?: [^()（）\[\]{}《》【】“”「」]++ | (?&nest) )*+
    (?: [)）\]}》】”」] | $ ) )
    """,
    regex.VERBOSE,
)
_UNBREAKABLE = regex.compile(
    rf"""
    {_BRACKETED.pattern} | "[^"]*" | https?://.* | &\#?\w+; | <(?!br)/?\w[^<>]*>
    | \d [,，/、] (?=\d) | \band/or\b | (?<=\w\w\ )w/ | \bw/o\b | (?:file|image):\S.*
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_WIKI_LIST = regex.compile(r"\{\{\s*(?:[\w ]*list|ubl)\s*\|(.*)\}\}", regex.I | regex.S)
_WIKI_ITEM = regex.compile(r"(?P<mark>\|)|" + _SEPARATOR.pattern, _SEPARATOR.flags)
_WIKI_BULLET = regex.compile(r"(?P<mark>\*)|" + _SEPARATOR.pattern, _SEPARATOR.flags)
_WORD = regex.compile(r"\p{Han}{1,2}|[^\W\p{Han}]+")
_LETTER = regex.compile(r"\p{L}")
_ABBREVIATED = regex.compile(r"(?:\p{L}{1,4}\.)+\p{L}?|\p{Latin}{1,2}|\p{Lu}{3,4}")
_NAME_SUFFIX = regex.compile(
    r"(?:[js]r|i{2,3}|iv|inc|ltd|llc|llp|plc|co|corp|company|sons?|the|etc)\b\.?(?:\s|$)(?!\w{3})",
    regex.IGNORECASE,
)
_FULL_NAME = regex.compile(r"\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*){1,2}")
_MIDDLE_INITIAL = regex.compile(r" \p{Lu}\.")


class _Piece(NamedTuple):
    start: int
    end: int
    key: str
    separator: str  # the kind that stands before it; none before the first


class Lists:
    """What one property's texts, with their counts, say about its lists."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._cut = {text: pieces for text in counts if len(pieces := _pieces(text)) > 1}
        self._whole: Counter[str] = Counter()
        for text, count in counts.items() if self._cut else ():
            self._whole[_key(text)] += count
        self._one_line = {_key(text) for text in counts if "\n" not in text} if self._cut else set()
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        self._leading: Counter[str] = Counter(dict.fromkeys(self._whole, 1))
        for pieces in self._cut.values():
            self._leading[pieces[0].key] += 1
            for one, other in pairwise(pieces):
                if other.separator != "bar":
                    self._neighbours[one.key].add(other.key)
                    self._neighbours[other.key].add(one.key)
        plain = [text for text in counts if text not in self._cut]
        self._has_full_names = bool(self._cut) and _mostly_full_names(plain)
        sure = sum(any(p.separator == "mark" for p in pieces) for pieces in self._cut.values())
        self._has_sure_lists = sure > max(2, MIN_SURE_LISTS * len(counts))
        self._belief = {kind: self._believe(kind) for kind in _SEPARATORS_BY_STRENGTH}

    def __iter__(self) -> Iterator[tuple[str, list[str]]]:
        """Each text that lists several things, and those."""
        for text, pieces in self._cut.items():
            parts = list(dict.fromkeys(self._split(text, pieces)))
            if 1 < len(parts) <= MAX_PARTS and all(map(self._can_be_a_part, parts)):
                yield text, parts

    def _can_be_a_part(self, text: str) -> bool:
        words = _WORD.findall(_BRACKETED.sub("", text))
        is_remark = self._has_full_names and len(words) > 1 and text.islower()
        return bool(_LETTER.search(text)) and len(words) <= MAX_WORDS and not is_remark

    def _believe(self, kind: str) -> float:
        """From 0 to 1: how far the pieces around this separator behave as the items of lists."""
        cuts = [
            (one.key, other.key, len(pieces))
            for pieces in self._cut.values()
            for one, other in pairwise(pieces)
            if other.separator == kind and not _NAME_SUFFIX.match(other.key)
        ]
        if not cuts:
            return 0
        # Pairs only, as in USD/EUR, are a notation.
        if not any(a in self._whole or b in self._whole or size > 2 for a, b, size in cuts):
            return 0
        if kind == "bar" and self._are_wiki_links([(a, b) for a, b, _ in cuts]):
            return 0
        # A place in a region is one place, even where regions also stand alone.
        addresses = sum((a in regions()) != (b in regions()) for a, b, _ in cuts)
        both = sum(a in countries() and b in countries() for a, b, _ in cuts)
        if addresses > max(MAX_ADDRESSES * len(cuts), both):
            return 0
        following = Counter(other for _, other, _ in cuts)
        items = sum(min(n, QUALIFIER_RATIO * self._leading[key]) for key, n in following.items())
        followers = sum(one in following or one in self._whole for one, _, _ in cuts)
        belief = min(items, 2 * followers) / (len(cuts) + (10 if kind == "bar" else 1))
        if self._has_sure_lists and (kind in ("comma", "slash") or belief > 0.1) and kind != "bar":
            return max(belief, LISTS_ANYTHING)
        return belief

    def _are_wiki_links(self, cuts: Sequence[tuple[str, str]]) -> bool:
        """A link's target and its text say the same twice, and never change places."""
        last = {pieces[-1].key for pieces in self._cut.values() if pieces[-1].separator == "bar"}
        first = {pieces[0].key for pieces in self._cut.values() if pieces[1].separator == "bar"}
        movable = first & last
        free = sum(
            not movable.isdisjoint(cut) or all(map(self._whole.__contains__, cut)) for cut in cuts
        )
        echoes = sum(one in other or other in one for one, other in cuts)
        return echoes > MAX_ECHOES * len(cuts) or free < MIN_MOVABLE * len(cuts)

    def _split(self, text: str, pieces: Sequence[_Piece]) -> Iterator[str]:
        pairs = list(pairwise(pieces))
        cuts = [self._cuts(text, one, other) for one, other in pairs]
        # Within one value, a comma or a slash has one meaning.
        listing = {other.separator for (_, other), cut in zip(pairs, cuts, strict=True) if cut}
        for place, (one, other) in enumerate(pairs):
            if other.separator in listing & {"comma", "slash"}:
                cuts[place] = not self._binds(text, one, other)
        # The last item of "A, B and C" needs no evidence of its own.
        if pieces[-1].separator == "conjunction" and any(cuts[-2:-1]):
            cuts[-1] |= self._ends_a_list(text, *pieces[-2:])
        start = pieces[0].start
        for (one, other), cut in zip(pairs, cuts, strict=True):
            if cut:
                yield text[start : one.end]
                start = other.start
        yield text[start : pieces[-1].end]

    def _cuts(self, text: str, one: _Piece, other: _Piece) -> bool:
        kind, belief = other.separator, self._belief[other.separator]
        if kind == "mark":
            return not self._is_wrapped(text, one, other)
        if self._binds(text, one, other):
            return False
        if self._is_full_name(text, one) and self._is_full_name(text, other):
            return True
        known = self._is_known(one.key) + self._is_known(other.key)
        if kind == "conjunction":
            is_certain = one.key in self._whole and other.key in self._whole
            return known == 2 and (is_certain or max(self._belief.values()) >= LISTS_ANYTHING)
        if kind != "comma" and min(len(one.key), len(other.key)) < 4 and text.isascii():
            return known == 2 and belief >= LISTS_THE_KNOWN  # km/h, AC/DC
        return belief >= (LISTS_THE_KNOWN if known == 2 else LISTS_ANYTHING)

    def _is_wrapped(self, text: str, one: _Piece, other: _Piece) -> bool:
        """A line break within one value, which the property also has on a single line."""
        is_known = self._is_known(one.key) and self._is_known(other.key)
        is_break = text[one.end : other.start].isspace()
        return is_break and not is_known and _key(text) in self._one_line

    def _ends_a_list(self, text: str, one: _Piece, other: _Piece) -> bool:
        is_phrase = _key(text[one.start : other.end]) in self._whole
        is_short = min(len(one.key), len(other.key)) < 2  # R&B
        return not (is_phrase or is_short or self._is_suffix(text, other))

    def _binds(self, text: str, one: _Piece, other: _Piece) -> bool:
        return self._is_suffix(text, other) or self._is_one_name(text, one, other)

    def _is_known(self, key: str) -> bool:
        return key in self._whole or len(self._neighbours[key]) > 1

    def _is_full_name(self, text: str, piece: _Piece) -> bool:
        return self._has_full_names and bool(_FULL_NAME.fullmatch(text[piece.start : piece.end]))

    def _is_suffix(self, text: str, piece: _Piece) -> bool:
        """Jr., Inc. and D.C."""
        if _NAME_SUFFIX.match(piece.key):
            return True
        is_abbreviated = _ABBREVIATED.fullmatch(text[piece.start : piece.end])
        is_new = not self._leading[piece.key] and piece.key not in countries()
        return bool(is_abbreviated) and (is_new or self._has_full_names)

    def _is_one_name(self, text: str, one: _Piece, other: _Piece) -> bool:
        if other.separator == "comma":
            inverted = f"{other.key} {one.key}"  # Korea, South
            if inverted in countries() or (
                inverted in self._whole and not self._is_known(other.key)
            ):
                return True
        # Two words that are met together again and again, and never apart.
        together = self._whole[_key(text[one.start : other.end])]
        if other.separator == "conjunction":
            return together > max(1, min(self._whole[one.key], self._whole[other.key]))
        return together > 1 and not (self._is_known(one.key) or self._is_known(other.key))


def _pieces(text: str) -> list[_Piece]:
    """What lies between all that could separate, outside brackets, quotes and addresses."""
    if len(text) > MAX_LENGTH or not _SEPARATOR.search(text):
        return []
    start, end, separator = 0, len(text), _SEPARATOR
    if (wiki := _WIKI_LIST.fullmatch(text)) and "}}" not in _BRACKETED.sub("", wiki[1]):
        (start, end), separator = wiki.span(1), _WIKI_BULLET if "*" in wiki[1] else _WIKI_ITEM
    masked = text[:start] + _UNBREAKABLE.sub(_masked, text[start:end])
    pieces: list[_Piece] = []
    kinds: list[str] = []
    for found in (*filter(_is_free, separator.finditer(masked, start)), None):
        written = text[start : found.start() if found else end]
        if bare := written.strip(" \t\r\u3000\xa0*"):
            begin = start + written.index(bare)
            kind = min(kinds, key=_SEPARATORS_BY_STRENGTH.index) if pieces else ""
            pieces.append(_Piece(begin, begin + len(bare), _key(bare), kind))
            kinds = []
        if found:
            kinds.append(found.lastgroup or "")
            start = found.end()
    return list(_with_whole_names(text, pieces))


def _is_free(found: regex.Match[str]) -> bool:
    """The Chinese for "and" is also a character of many words."""
    is_chinese = found.lastgroup == "conjunction" and not found[0].isascii()
    return not is_chinese or found.span() in word_spans(found.string)


def _masked(found: regex.Match[str]) -> str:
    """As long as the original, and with the brackets at its ends."""
    text = found[0]
    return text[:2] + "_" * (len(text) - 4) + text[-2:] if _is_template(text) else _blank(text)


def _is_template(text: str) -> bool:
    return text.startswith("{{") and text.endswith("}}")


def _blank(text: str) -> str:
    return "_" * (len(text) - 1) + (text[-1] if text[-1] in ")）" else "_")


def _key(text: str) -> str:
    """Equal for two mentions of one thing, often enough to count them."""
    folded = text.casefold()
    bare = folded if folded.isalpha() else _BRACKETED.sub("", folded).strip() or folded
    return " ".join(bare.split()).strip(" .,;")


def _mostly_full_names(texts: Sequence[str]) -> bool:
    """Two words each, which sets the names of people apart from those of firms and works."""
    names = (text for text in texts if _FULL_NAME.fullmatch(text))
    two_words = sum(_MIDDLE_INITIAL.sub("", name).count(" ") == 1 for name in names)
    return two_words > MIN_FULL_NAMES * len(texts)


def _with_whole_names(text: str, pieces: Sequence[_Piece]) -> Iterator[_Piece]:
    """A country's name, such as Trinidad and Tobago, is one piece."""
    place = 0
    while place < len(pieces):
        piece, length = pieces[place], 1
        for more, last in enumerate(pieces[place + 1 : place + 3], 2):
            key = _key(text[piece.start : last.end]).replace("&", "and")
            if key in countries():
                piece, length = piece._replace(end=last.end, key=key), more
        yield piece
        place += length
