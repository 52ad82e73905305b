"""All that a store holds, in one file.

A backup is gzipped JSON lines: a header, a `[section, row]` for each row, and an end.
"""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import orjson
from xopen import xopen

from synograph.core.errors import InputError, StoreError
from synograph.core.files import open_unnamed, private, replacing
from synograph.core.progress import Advance, Progress
from synograph.graph.database import Database, Transaction
from synograph.graph.lease import Leased, lease, open_transaction, unfinished_work
from synograph.graph.store_node import FORMAT, raise_revision, stored_format

FACTS = "facts"
# Each has the queries backup/read_NAME and backup/write_NAME, and may refer to those before it.
SECTIONS = (
    *("settings", "properties", "synsets", "links", "retired", "decisions", "words", "probes"),
    *("advisers", "answers", "questions", "parts"),  # since format 2
    *("broader", "records", "untrimmed"),  # since format 3
)
ERASED_AT_ONCE = 2000

KIND = "Synograph backup"
HEADER = "header"  # its row is the format of the store that it was taken from
END = "end"
MAX_HEADER_BYTES = 1000

SectionRow = tuple[str, Any]  # with its section


def _read_rows(transaction: Transaction) -> Iterator[SectionRow]:
    """One state of the store. Decisions and similes need no lease, and wait after the facts."""
    yield from _section(transaction, FACTS)
    transaction.run("backup/lock")
    for section in SECTIONS:
        yield from _section(transaction, section)


def _section(transaction: Transaction, section: str) -> Iterator[SectionRow]:
    return ((section, row) for (row,) in transaction.stream(f"backup/read_{section}"))


def write_rows(database: Leased, section: str, rows: Sequence[Any]) -> None:
    database.write(f"backup/write_{section}", rows=rows)


def holds_data(database: Database) -> bool:
    return bool(database.read("backup/holds_data")[0]["holds_data"])


def erase_all_but_facts(database: Leased) -> None:
    for kind in ("synsets", "similes", "records", "untrimmed"):
        while database.write(f"backup/erase_{kind}", limit=ERASED_AT_ONCE)[0]["erased"]:
            pass


def raise_revisions(database: Leased) -> None:
    """They are the store's own and never go back, so that no API answers from its cache."""

    def work(transaction: Transaction) -> None:
        raise_revision(transaction, [iri for (iri,) in transaction.run("properties/iris")])
        transaction.run("similes/raise_revision")

    database.transact(work)


def check_target(path: Path) -> None:
    """Only a backup is ever replaced."""
    if str(path) == "-":
        raise InputError("A backup goes to a file, not to standard output.")
    if path.exists() and not _is_replaceable(path):
        raise InputError(f"{path} exists, and is not a backup. Name another file.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"There is no folder {path.parent} that can be written to.")


def new_file(store: Path, title: str) -> Path:
    """A place for a backup that Synograph takes by itself."""
    folder = store / "backups"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")
    except OSError as error:
        raise StoreError(
            f"Cannot save a backup in {folder} first: {error.strerror}. "
            "Name another folder with --store."
        ) from None
    return folder / f"{title}-{datetime.now():%Y-%m-%d-%H%M%S}.jsonl.gz"


def _write(path: Path, format: int, rows: Iterable[SectionRow]) -> None:
    """The file appears when it is whole, and until then an earlier one stays."""
    header = {
        "kind": KIND,
        "format": format,
        "written": datetime.now(UTC).isoformat(timespec="seconds"),
        "by": version("synograph"),
    }
    try:
        with (
            replacing(path) as draft,
            open(draft, "wb", opener=private) as raw,
            xopen(raw, "wb", format="gz", threads=0) as file,
        ):
            file.write(_line(header))
            count = sum(bool(file.write(_line(row))) for row in rows)
            file.write(_line((END, count)))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


def read_backup(path: Path, name: str, advance: Advance) -> Iterator[SectionRow]:
    """Damage may show only after the last row. `advance` is told of bytes on disk."""
    try:
        with open_unnamed(path) as raw, xopen(raw, "rb", threads=0) as file:
            _check_format(format := _format_of(file), name)
            yield HEADER, format
            position = 0
            for count, (section, row) in enumerate(map(orjson.loads, file)):
                if section == END and row == count and not file.read(1):
                    return
                yield section, row
                if not count % 10_000:
                    advance(raw.tell() - position)
                    position = raw.tell()
            raise EOFError("it lacks its end")
    except InputError:
        raise
    except Exception as error:  # each of xopen's decompressors has errors of its own
        raise InputError(f"{name} is truncated or damaged: {error}.") from error


def _line(content: object) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_APPEND_NEWLINE)


def _format_of(file: IO[bytes]) -> int | None:
    with suppress(orjson.JSONDecodeError):
        match orjson.loads(file.readline(MAX_HEADER_BYTES)):
            case {"kind": kind, "format": int(format)} if kind == KIND:
                return format
    return None


def _check_format(format: int | None, name: str) -> None:
    if format is None:
        raise InputError(f"{name} is not a Synograph backup. `synograph build` loads a dump.")
    if format > FORMAT:
        raise InputError(
            f"{name} has backup format {format}, and this Synograph reads up to format {FORMAT}. "
            "Upgrade Synograph."
        )


def _is_replaceable(path: Path) -> bool:
    if path.is_file():
        with suppress(Exception), open_unnamed(path) as raw, xopen(raw, "rb", threads=0) as file:
            return not path.stat().st_size or _format_of(file) is not None
    return False


@dataclass(frozen=True)
class BackupReport:
    facts: int = 0
    synsets: int = 0
    decisions: int = 0
    similes: int = 0
    answers: int = 0  # of advisers


class RowCounter:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def counting(self, rows: Iterable[SectionRow]) -> Iterator[SectionRow]:
        for section, row in rows:
            if section == FACTS:
                self._counts["facts"] += len(row[1])
            elif section == "probes":
                self._counts["similes"] += len(row["similes"])
            elif section == "answers":
                self._counts[section] += bool(row["property"])  # an exam's have none
            elif section in ("synsets", "decisions"):
                self._counts[section] += 1
            yield section, row

    def report(self) -> BackupReport:
        return BackupReport(**self._counts)


def back_up(connect: Callable[[], Database], path: Path, progress: Progress) -> BackupReport:
    check_target(path)
    with lease(connect(), progress) as database:
        if unfinished_work(database) == "restore":
            raise StoreError("A restore was interrupted. Run it again before taking a backup.")
        if unfinished_work(database):
            progress.note("The last load was interrupted, so the backup has only part of it.")
        return save(database, path, progress)


def save(database: Leased, path: Path, progress: Progress) -> BackupReport:
    """In the store's own format, so that the version that wrote the store can restore it."""
    tally = RowCounter()
    # Not the lease's transaction, whose locks would then keep an upgrade from making indexes.
    with progress.task("Writing the backup"), open_transaction(database) as transaction:
        _write(path, stored_format(database), tally.counting(_read_rows(transaction)))
    return tally.report()
