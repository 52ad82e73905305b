"""Keep the contents of lexicons and of a fitted scorer, so that a store needs no file beside it."""

import base64
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TypeVar

import orjson
from cachetools import LRUCache, cached

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.core.progress import Progress
from synograph.graph.database import Database
from synograph.graph.store_node import read_options
from synograph.ingest.lexicons import current_lexicon
from synograph.mining.options import BuildOptions
from synograph.mining.scoring.model import Scorer, read_scorer, shipped_scorer
from synograph.text.lexicon import Lexicon
from synograph.text.packed import PackedGroups

T = TypeVar("T")

MAX_KEPT_REDIRECTS = 200_000  # groups; a file with more stays outside


def keep_files(database: Database, options: BuildOptions, progress: Progress) -> None:
    """Take each file as it is now. Where one is missing, the store's copy stays."""
    kept = _digests(database)
    readers: dict[str, Callable[[str], str | None]] = dict.fromkeys(options.lexicons, _lexicon_text)
    if options.scorer:
        readers[options.scorer] = lambda path: read_scorer(Path(path)).text()
    texts = {}
    for path, read in readers.items():
        if path in kept and not Path(path).exists():
            progress.note(f"There is no file {path}, so the store's copy of it is used.")
        else:
            texts[path] = read(path)
    for path, text in texts.items():
        _keep(database, path, text, kept)
    database.write("files/forget", paths=sorted(kept.keys() - readers.keys()))


def keep_remembered_files(database: Database) -> None:
    """Before format 3 a store had only their paths. One that cannot be read here stays a path."""
    options = BuildOptions(**read_options(database))
    for path in options.lexicons:
        with suppress(InputError):
            _keep(database, path, _lexicon_text(path), {})
    if options.scorer:
        with suppress(InputError):
            _keep(database, options.scorer, read_scorer(Path(options.scorer)).text(), {})


def kept_lexicons(database: Database, options: BuildOptions) -> list[Lexicon]:
    kept = _digests(database) if options.lexicons else {}
    return [
        _read(database, path, kept[path], _lexicon_of) if path in kept else _outside(path)
        for path in options.lexicons
    ]


def kept_scorer(database: Database, options: BuildOptions) -> Scorer:
    if not (path := options.scorer):
        return shipped_scorer()
    if version := _digests(database).get(path):
        scorer: Scorer = _read(database, path, version, Scorer.parse)
        return scorer
    return read_scorer(Path(path))


def _digests(database: Database) -> dict[str, str]:
    return dict(map(tuple, database.read("files/digests")))


def _keep(database: Database, path: str, text: str | None, kept: dict[str, str]) -> None:
    if text is None:
        database.write("files/forget", paths=[path])
    elif (version := digest(text)) != kept.get(path):
        content = base64.b64encode(zlib.compress(text.encode())).decode()  # a backup holds text
        database.write("files/keep", path=path, digest=version, content=content)


@cached(LRUCache(8), key=lambda database, path, version, parse: version, lock=Lock())
def _read(database: Database, path: str, version: str, parse: Callable[[str, str], T]) -> T:
    ((content,),) = database.read("files/content", path=path)
    return parse(zlib.decompress(base64.b64decode(content)).decode(), path)


def _outside(path: str) -> Lexicon:
    try:
        return current_lexicon(Path(path))
    except InputError as error:
        raise InputError(
            f"{error} The store is built with it, and has no copy. Put it there, "
            "or forget it with `synograph build --unset lexicon`."
        ) from None


def _lexicon_text(path: str) -> str | None:
    lexicon = _outside(path)
    if lexicon.kind == "redirects" and len(lexicon.groups) > MAX_KEPT_REDIRECTS:
        return None
    fields = lexicon.kind, list(lexicon.groups), sorted(lexicon.preferred), lexicon.ambiguous
    return orjson.dumps(fields).decode()


def _lexicon_of(text: str, path: str) -> Lexicon:
    kind, groups, preferred, ambiguous = orjson.loads(text)
    groups = PackedGroups(groups) if kind == "redirects" else tuple(map(tuple, groups))
    return Lexicon(kind, groups, frozenset(preferred), ambiguous)
