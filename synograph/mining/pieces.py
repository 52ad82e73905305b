"""Sem4SAP's word-pieces, the substrings of a text, and its equations 1 and 2 over them."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from synograph.core.properties import Distribution, Property
from synograph.core.synsets import Value

# The paper takes every substring. These bounds keep that linear in the number of values.
MAX_PIECE_LENGTH = 8
MAX_TEXT_LENGTH = 40

VALUES_READ = 200
TOP_SHARE = 0.25  # of all properties, which --method sem4sap mines
MIN_ENTROPY = 0.01  # a property with one value has none


def pieces(text: str) -> Iterator[str]:
    text = text[:MAX_TEXT_LENGTH].casefold()
    return map(text.__getitem__, _spans(len(text)))


@cache
def _spans(length: int) -> list[slice]:
    return [
        slice(start, end)
        for start in range(length)
        for end in range(start + 1, min(start + MAX_PIECE_LENGTH, length) + 1)
    ]


def piece_frequencies(counted_texts: Iterable[tuple[str, int]]) -> Counter[str]:
    frequencies: Counter[str] = Counter()
    so_far = frequencies.get  # which is far quicker than a Counter's own way with a new key
    for text, count in counted_texts:
        for piece in pieces(text):
            frequencies[piece] = so_far(piece, 0) + count
    return frequencies


def entropy(counts: Iterable[float]) -> float:
    """Shannon's, in bits."""
    positive = [count for count in counts if count > 0]
    total = math.fsum(positive)
    return math.fsum(count / total * math.log2(total / count) for count in positive)


def pcp(distribution: Distribution, commonest: Sequence[Value]) -> float:
    """Distinct characters, over the entropy of the values times that of their word-pieces."""
    frequencies = piece_frequencies((value.text, value.count) for value in commonest[:VALUES_READ])
    characters = sum(len(piece) == 1 for piece in frequencies)
    entropies = (distribution.entropy, entropy(frequencies.values()))
    return characters / max(entropies[0], MIN_ENTROPY) / max(entropies[1], MIN_ENTROPY)


def top_by_pcp(properties: Sequence[Property]) -> list[Property]:
    """The paper says both that a high and that a low PCP is categorical. High is what works."""
    ranked = sorted(properties, key=lambda property: (-property.pcp, property.iri))
    return ranked[: math.ceil(TOP_SHARE * len(ranked))]
