"""The file that undoes an overwrite: gzipped JSON lines, a header and then an edit on each."""

import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import orjson
from more_itertools import chunked, ilen

from synograph.core.elements import Edit
from synograph.core.errors import InputError
from synograph.core.files import private
from synograph.core.progress import Progress
from synograph.graph.user_graph import UserGraph

KIND = "Synograph undo"
EDITS_AT_ONCE = 2000  # the graph's other writers wait for these


@dataclass(frozen=True)
class UndoReport:
    """Counts the properties of single nodes and relationships."""

    restored: int
    left: int  # no longer have what `normalize` wrote, or never got it


def save_undo(path: Path, graph: UserGraph, edits: Iterable[Edit]) -> None:
    """It is on the disk before the first of the edits is made."""
    try:
        with open(path, "xb", opener=private) as raw:
            with gzip.GzipFile(fileobj=raw, mode="wb", compresslevel=1) as file:
                file.write(_line({"kind": KIND, "graph": graph.id, "address": graph.address}))
                for is_node, id, expected, new in edits:
                    file.write(_line((is_node, id, new, {key: expected[key] for key in new})))
            raw.flush()
            os.fsync(raw.fileno())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Nothing was changed.") from None


def undo(graph: UserGraph, path: Path, progress: Progress) -> UndoReport:
    total, restored = ilen(_edits(path, graph)), 0  # all of the file is checked first
    with progress.task("Undoing", total) as advance:
        for edits in chunked(_edits(path, graph), EDITS_AT_ONCE):
            restored += len(graph.change(edits))
            advance(len(edits))
    return UndoReport(restored, total - restored)


def _edits(path: Path, graph: UserGraph) -> Iterator[Edit]:
    try:
        with gzip.open(path) as file:
            header = orjson.loads(file.readline())
            if header["kind"] != KIND:
                raise ValueError
            if header["graph"] != graph.id:
                raise InputError(
                    f"{path} undoes changes to another database, which was at {header['address']}."
                )
            for is_node, id, expected, new in map(orjson.loads, file):
                yield Edit(bool(is_node), str(id), dict(expected), dict(new))
    except (gzip.BadGzipFile, zlib.error, EOFError, LookupError, TypeError, ValueError):
        raise InputError(f"{path} is no whole undo file of `synograph normalize`.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _line(content: object) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_APPEND_NEWLINE)
