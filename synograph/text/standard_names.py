"""The standard vocabularies, indexed by tokens. Their million names stay on disk."""

import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from synograph.core.digests import digest
from synograph.core.files import replacing
from synograph.core.progress import Progress
from synograph.text.spelling import HYPHEN, Tokens, tokenize
from synograph.text.standards import LIBRARIES, Name

LAYOUT = 3  # raise it with any change to the names or their keys
MIN_FOREIGN_LENGTH = 4  # in some language, every short word means something
REMEMBERED_KEYS = 1 << 16

_one_at_a_time = threading.Lock()


class Meaning(NamedTuple):
    vocabulary: str
    entry: str
    is_code: bool


Meanings = dict[str, list[Meaning]]  # by key; at most one for each vocabulary


class StandardNames:
    def __init__(
        self, folder: Path, names: Callable[[], Iterable[Name]], progress: Progress
    ) -> None:
        self.identity = digest((LAYOUT, *map(version, LIBRARIES)), 6)
        self._path = folder / f"standard-names-{self.identity}.sqlite"
        self._names, self._progress = names, progress

    def native(self, language: str) -> Meanings:
        """Codes, and the names in English and in this language."""
        return _native(self._indexed, language)

    def foreign(self, key: str) -> Sequence[Meaning]:
        """What it means in any language."""
        return _foreign(self._indexed, key)

    @cached_property
    def _indexed(self) -> Path:
        if not self._path.exists():
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self._path.with_suffix(".lock")):
                if not self._path.exists():
                    with self._progress.task("Indexing standard names, once"):
                        _write(self._path, self._names())
        return self._path


def key_of(tokens: Tokens) -> str:
    return "".join(tokens).replace(HYPHEN, "")


def _write(path: Path, names: Iterable[Name]) -> None:
    key = cache(lambda text: key_of(tokenize(text)))

    def rows() -> Iterator[tuple[object, ...]]:
        for vocabulary, entry, text, language in names:
            is_far = bool(language) and len(key(text).encode()) >= MIN_FOREIGN_LENGTH
            yield key(text), vocabulary, entry, language, is_far

    with replacing(path) as draft:
        draft.unlink(missing_ok=True)  # of a process that was killed
        with closing(sqlite3.connect(draft)) as file, file:
            file.execute("CREATE TABLE names (key, vocabulary, entry, language, far)")
            file.executemany("INSERT INTO names VALUES (?, ?, ?, ?, ?)", sorted(set(rows())))
            for column in ("key", "language"):
                file.execute(f"CREATE INDEX by_{column} ON names ({column})")


@cache
def _native(path: Path, language: str) -> Meanings:
    return _select(path, "language IN ('', 'en', ?)", language)


@lru_cache(REMEMBERED_KEYS)
def _foreign(path: Path, key: str) -> Sequence[Meaning]:
    return _select(path, "key = ? AND far", key).get(key, ())


def _select(path: Path, condition: str, parameter: str) -> Meanings:
    """A key that names two entries of one vocabulary names neither."""
    select = f"""
        SELECT key, vocabulary, min(entry), max(language) = '' FROM names WHERE {condition}
        GROUP BY key, vocabulary HAVING count(DISTINCT entry) = 1"""
    meanings = defaultdict(list)
    with _one_at_a_time:
        for key, vocabulary, entry, is_code in _opened(path).execute(select, [parameter]):
            meanings[key].append(Meaning(vocabulary, entry, bool(is_code)))
    return dict(meanings)


@cache
def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?immutable=1", uri=True, check_same_thread=False
    )
