"""Groups of terms and their index, without an object for each: redirects come in millions."""

import hashlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, starmap

import numpy as np
import orjson

_RECORD = np.dtype([("term", "S8"), ("group", ">u4")])
_LAST_GROUP = b"\xff" * 4


class PackedGroups:
    def __init__(self, groups: Iterable[Sequence[str]]) -> None:
        self._json, self._bounds = bytearray(), array("Q", [0])
        for group in groups:
            self._json += orjson.dumps(group)
            self._bounds.append(len(self._json))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, number: int) -> tuple[str, ...]:
        return self._between(self._bounds[number], self._bounds[number + 1])

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        return starmap(self._between, pairwise(self._bounds))

    def __repr__(self) -> str:
        return hashlib.blake2b(self._json).hexdigest()

    def _between(self, start: int, end: int) -> tuple[str, ...]:
        return tuple(orjson.loads(self._json[start:end]))


class TermIndex:
    """From a normalised term to the numbers of its groups. A term is known by 64 bits of hash."""

    def __init__(self, groups: Iterable[Sequence[str]], normalise: Callable[[str], str]) -> None:
        records = bytearray()
        for number, terms in enumerate(groups):
            for norm in set(map(normalise, terms)):
                records += _hashed(norm) + number.to_bytes(4, "big")
        self._records = np.frombuffer(records, f"S{_RECORD.itemsize}")
        self._records.sort()

    def __call__(self, norm: str) -> list[int]:
        term = _hashed(norm)
        start, end = self._records.searchsorted([term + bytes(4), term + _LAST_GROUP])
        groups: list[int] = self._records[start:end].view(_RECORD)["group"].tolist()
        return groups


def _hashed(norm: str) -> bytes:
    return hashlib.blake2b(norm.encode(errors="surrogatepass"), digest_size=8).digest()
