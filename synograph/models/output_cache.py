"""A model's outputs, kept on disk so that a rebuild computes only what is new."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path

import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray

from synograph.core.errors import ModelError
from synograph.models.hub import revision

Outputs = NDArray[np.float32]

CHUNK = 999  # inputs between commits, and the most parameters that an older SQLite takes
LOCK_WAIT_SECONDS = 60


class OutputCache:
    """One row of numbers for each input text. Half precision is ample, and hides the last-digit
    noise that comes from how inputs were batched."""

    def __init__(self, cache: Path, model: str) -> None:
        self._folder, self._model = cache / "model-outputs", model

    @cached_property
    def _path(self) -> Path:
        identity = model_identity(self._model)
        return self._folder / f"{_hash(identity).hex()}.sqlite"

    def rows(self, inputs: Sequence[str], compute: Callable[[list[str]], Outputs]) -> Outputs:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=LOCK_WAIT_SECONDS)) as table:
                table.execute("CREATE TABLE IF NOT EXISTS outputs (input BLOB PRIMARY KEY, row)")
                found = [_fill(table, chunk, compute) for chunk in sliced(inputs, CHUNK)]
        except (OSError, sqlite3.Error) as error:
            raise ModelError(
                f"Cannot use the cache {self._path}, safe to delete: {error}"
            ) from error
        return np.concatenate(found, dtype=np.float32)


def model_identity(model: str) -> str:
    """Changes when the model does: with the hub's revision, or with the files of a folder."""
    commit = revision(model)
    return f"{model}@{commit}" if commit else stamped_name(model)


def stamped_name(model: str) -> str:
    """The model's name and, for a folder, what tells it from the same folder trained again."""
    folder = Path(model).expanduser()
    if not folder.is_dir():
        return model
    stamps = sorted((file.name, file.stat().st_mtime_ns) for file in folder.iterdir())
    return f"{folder.resolve()}@{_hash(str(stamps)).hex()}"


def _fill(
    table: sqlite3.Connection, inputs: Sequence[str], compute: Callable[[list[str]], Outputs]
) -> NDArray[np.float16]:
    keys = {text: _hash(text) for text in inputs}
    marks = ",".join("?" * len(keys))
    select = f"SELECT input, row FROM outputs WHERE input IN ({marks})"
    rows = dict(table.execute(select, list(keys.values())))
    if missing := [text for text, key in keys.items() if key not in rows]:
        outputs = compute(missing).astype(np.float16)
        new = {keys[text]: row.tobytes() for text, row in zip(missing, outputs, strict=True)}
        with table:
            table.executemany("INSERT OR IGNORE INTO outputs VALUES (?, ?)", new.items())
        rows |= new
    joined = b"".join(rows[keys[text]] for text in inputs)
    return np.frombuffer(joined, np.float16).reshape(len(inputs), -1)


def _hash(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).digest()
