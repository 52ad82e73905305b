"""Sem4SAP's probability of core semantics (equation 5): which piece of a text is its core."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import regex

from synograph.mining.pieces import entropy

# Pieces are runs of words, or of characters in Chinese. Half a word would make nonsense.
_UNIT = regex.compile(
    r"\p{Han}|[+\-]?\d+(?:[.,:/]\d+)*\p{Latin}?\b|[[\w'’]--\p{Han}]+[+#]*", regex.V1
)
MAX_UNITS = 8

Piece = tuple[str, ...]


class Cut(NamedTuple):
    """A text in three parts."""

    before: str
    core: str
    after: str


class Cores:
    def __init__(self, texts: Iterable[tuple[str, int]]) -> None:
        """Learn from a property's texts and their counts."""
        self._frequency: Counter[Piece] = Counter()
        self._neighbours: dict[tuple[Piece, int], Counter[object]] = defaultdict(Counter)
        for text, count in texts:
            units = [unit.casefold() for unit in _UNIT.findall(text)]
            # Each text's edge counts as a neighbour of its own: a piece that stands there is free.
            padded = [text, *units, text]
            for start, end in _spans(len(units)):
                piece = tuple(units[start:end])
                self._frequency[piece] += count
                self._neighbours[piece, -1][padded[start]] += 1
                self._neighbours[piece, 1][padded[end + 1]] += 1
        self.pcs = cache(self._pcs)
        self._total = sum(count for piece, count in self._frequency.items() if len(piece) == 1)

    def cuts(self, text: str, candidates: Container[str]) -> list[Cut]:
        """The ways to cut a case-folded candidate out of a learned text, likeliest core first."""
        units = list(_UNIT.finditer(text))
        scored = []
        for start, end in _spans(len(units)):
            left, right = units[start].start(), units[end - 1].end()
            if end - start < len(units) and text[left:right].casefold() in candidates:
                score = self.pcs(tuple(unit[0].casefold() for unit in units[start:end]))
                scored.append((-score, Cut(text[:left], text[left:right], text[right:])))
        return [cut for _, cut in sorted(scored)]

    def _pcs(self, piece: Piece) -> float:
        """Frequency, times the PMI of the weakest split, times the poorer side's entropy."""

        def share(part: Piece) -> float:
            return self._frequency[part] / self._total

        # A single unit has no split. Its PMI is that with itself.
        chances = [share(piece[:cut]) * share(piece[cut:]) for cut in range(1, len(piece))]
        pmi = math.log2(share(piece) / max(chances, default=share(piece) ** 2))
        richness = min(entropy(self._neighbours[piece, side].values()) for side in (-1, 1))
        return self._frequency[piece] * pmi * richness


def _spans(length: int) -> Iterator[tuple[int, int]]:
    if length <= MAX_UNITS:
        yield from ((start, end) for end in range(length + 1) for start in range(end))
