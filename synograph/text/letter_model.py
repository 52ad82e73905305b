"""How likely a string of letters is as a word, by the n-grams of a language's words.

It tells a typing error (birminghxm) from a rare word or name that no list has (Birmingdon).
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

ORDER = 4
SLOTS = 1 << 22  # n-grams are counted by their hashes
SMOOTHING = 5.0  # the weight of the shorter context, in n-grams seen
ALPHABET = 50

_GAP = " " * (ORDER - 1)


class LetterModel:
    def __init__(self, words: Iterable[str]) -> None:
        text = _GAP + _GAP.join(words) + " "
        self._letters = len(text)
        self._counts = np.zeros(SLOTS, np.float32)
        for slots in _slots(text):
            self._counts += np.bincount(slots, minlength=SLOTS)

    def surprise(self, word: str) -> float:
        """Minus the natural logarithm of its probability."""
        text = f"{_GAP}{word} "
        probabilities = np.full(len(word) + 1, 1 / ALPHABET)
        contexts = np.full(len(word) + 1, self._letters, np.float32)
        for slots in _slots(text):
            counts = self._counts[slots]
            seen = np.minimum(counts[len(_GAP) :], contexts)  # more only by a clash of hashes
            probabilities = (seen + SMOOTHING * probabilities) / (contexts + SMOOTHING)
            contexts = counts[len(_GAP) - 1 : -1]
        return -float(np.log(probabilities).sum())


def _slots(text: str) -> Iterator[NDArray[np.int64]]:
    """For each length from 1, the slot of the n-gram that ends at each letter."""
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32).astype(np.int64)
    slots = np.zeros_like(letters)
    for back in range(ORDER):
        slots[back:] = (slots[back:] * 1_000_003 + letters[: len(letters) - back]) % (SLOTS - 3)
        yield slots
