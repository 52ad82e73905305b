"""Indexes that find the texts near to a text, in time that does not grow with their number."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA
from scipy.sparse import coo_array, csr_array

Floats = NDArray[np.float32]
Positions = NDArray[np.int64]

MAX_LETTERS = 100  # of a text that are indexed
MAX_POSTINGS = 150  # an n-gram leads to the first texts that have it, so a rare one leads anywhere
MAX_CLASHES = 20  # likewise, for what is left of a text without one letter


class Trigrams:
    """TF-IDF vectors of the texts' character trigrams."""

    def __init__(self, texts: Sequence[str]) -> None:
        grams = list(map(_trigrams, texts))
        spread = Counter(chain.from_iterable(grams))
        self._columns = {gram: column for column, gram in enumerate(spread)}
        # The last column stands for every trigram that no text has.
        self._weights = math.log(len(texts) + 1) - np.log([*spread.values(), 1], dtype=np.float32)
        self._known = self._vectors(grams)
        postings = self._known.T.tocsr().tocoo()
        kept = _places(postings.row) < MAX_POSTINGS
        entries = postings.data[kept], (postings.row[kept], postings.col[kept])
        self._postings = csr_array(entries, postings.shape)

    def vectors(self, texts: Sequence[str]) -> csr_array:
        return self._vectors(list(map(_trigrams, texts)))

    def near(self, vectors: csr_array) -> coo_array:
        """A row for each, with its cosines. Those beyond the postings come out too low."""
        return (vectors @ self._postings).tocoo()

    def cosines(self, vectors: csr_array, known: Positions) -> Floats:
        """Of each vector with one indexed text."""
        cosines: Floats = vectors.multiply(self._known[known]).sum(axis=1)
        return cosines

    def _vectors(self, grams: Sequence[Sequence[str]]) -> csr_array:
        column, unknown = self._columns.get, len(self._columns)
        columns = np.array([column(gram, unknown) for own in grams for gram in own], np.int32)
        rows = np.repeat(np.arange(len(grams), dtype=np.int32), list(map(len, grams)))
        weights = self._weights[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return csr_array((weights, (rows, columns)), (len(grams), unknown + 1))


class OneEdit:
    """Two texts that are one edit apart are equal once each has lost at most one letter."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        hashes, owners = _deletions(texts)
        order = np.argsort(hashes, kind="stable")
        self._hashes, self._owners = hashes[order], owners[order]

    def near(self, texts: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The position of a text, and that of an indexed one, which may be the same text."""
        hashes, rows = _deletions(texts)
        starts, ends = (self._hashes.searchsorted(hashes, side) for side in ("left", "right"))
        found = np.minimum(ends - starts, MAX_CLASHES)
        each = np.repeat(np.arange(len(hashes)), found)
        owners = self._owners[starts[each] + _places(each)]
        for pair in np.unique(rows[each] * len(self._texts) + owners).tolist():
            row, owner = divmod(pair, len(self._texts))
            if OSA.distance(texts[row], self._texts[owner], score_cutoff=1) <= 1:
                yield row, owner


def highest(cosines: coo_array, among: NDArray[np.bool_], most: int) -> dict[int, list[int]]:
    """For each row, the columns of its highest cosines among these entries."""
    rows, columns = cosines.row[among], cosines.col[among]
    order = np.lexsort((columns, -cosines.data[among].round(3), rows))
    kept = order[_places(rows[order]) < most]
    found = defaultdict(list)
    for row, column in zip(rows[kept].tolist(), columns[kept].tolist(), strict=True):
        found[row].append(column)
    return found


def _places(rising: NDArray[np.integer]) -> Positions:
    """How many equal numbers come before each."""
    return np.arange(len(rising)) - rising.searchsorted(rising)


def _trigrams(text: str) -> list[str]:
    text = f" {text[:MAX_LETTERS]} "
    return list(dict.fromkeys([text[at : at + 3] for at in range(len(text) - 2)]))


def _deletions(texts: Sequence[str]) -> tuple[Positions, Positions]:
    """Hashes of each text, whole and without each letter, and the position of each one's text."""
    short = [text[:MAX_LETTERS] for text in texts]
    hashes = (hash(text[:at] + text[at + 1 :]) for text in short for at in range(len(text) + 1))
    owners = np.repeat(np.arange(len(short)), [len(text) + 1 for text in short])
    return np.fromiter(hashes, np.int64, len(owners)), owners
