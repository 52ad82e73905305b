"""Make a store what a backup says, or leave it as it was.

A small restore is one transaction. A large one first saves the store in a backup, and notes that
file on the Store node. Whoever finds the note after a failure restores the file.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO

import orjson
from more_itertools import chunked, constrained_batches, map_reduce

from synograph.core.errors import InputError, StoreError
from synograph.core.facts import Fact
from synograph.core.progress import Progress
from synograph.core.settings import Settings
from synograph.graph import backup, facts, properties, statistics
from synograph.graph.backup import RowCounter, SectionRow, read_backup
from synograph.graph.database import BATCH_ROWS, Database
from synograph.graph.lease import Leased, lease
from synograph.graph.sources import UNNAMED, held_values, unnamed_facts
from synograph.graph.stage import Packed, Stage, packed
from synograph.graph.store_node import FORMAT, WHOLE_SECONDS, undo_note
from synograph.store.scratch import scratch_stage
from synograph.store.upgrade import convert

MAX_CHANGES_AT_ONCE = 100_000  # the server holds a transaction's changes in its heap
BYTES_PER_CHANGE = 100  # of the rows that are not facts
BYTES_PER_TRANSACTION = 2_000_000
WAS_EMPTY = "empty"  # as the note, if there was nothing to save
NO_SETTINGS = ("settings", {"options": "{}", "tunings": None})


@dataclass
class Contents:
    """Of a backup that has been read and checked. The facts are on the stage."""

    stage: Stage
    rest: IO[bytes]  # all other rows
    format: int = FORMAT

    def read(self, path: Path, name: str, progress: Progress) -> backup.BackupReport:
        tally = RowCounter()
        with progress.task(f"Reading {name}", path.stat().st_size) as advance:
            try:
                self.fill(tally.counting(read_backup(path, name, advance)))
            except (LookupError, TypeError, ValueError) as error:
                raise InputError(f"{name} is damaged: {error}.") from error
        return tally.report()

    def fill(self, rows: Iterable[SectionRow]) -> None:
        self.stage.fill(_by_source(self._facts(rows)))

    def _facts(self, rows: Iterable[SectionRow]) -> Iterator[tuple[int, Fact]]:
        for section, row in rows:
            if section == backup.FACTS:
                subject, own = row
                for property, lexical, is_iri, language, datatype, *sources in own:
                    fact = Fact(subject, property, lexical, is_iri, language, datatype)
                    yield from ((int(source), fact) for source in sources or [UNNAMED])
            elif section == backup.HEADER:
                self.format = row
            elif section in backup.SECTIONS:
                self.rest.write(orjson.dumps((section, row), option=orjson.OPT_APPEND_NEWLINE))
            else:
                raise ValueError(f"it has a row of {section!r} out of place")


def _by_source(found: Iterable[tuple[int, Fact]]) -> Iterator[tuple[int, Packed]]:
    for some in chunked(found, BATCH_ROWS):
        for source, own in map_reduce(some, itemgetter(0), itemgetter(1)).items():
            yield source, packed(own)


@contextmanager
def empty_contents(cache: Path) -> Iterator[Contents]:
    with scratch_stage(cache) as stage, (stage.folder / "rest").open("w+b") as rest:
        yield Contents(stage, rest)


def overwrite(
    database: Leased, contents: Contents, store: Path, progress: Progress, *, imported: bool = False
) -> None:
    """`imported` says that the offline importer has given the store the backup's facts."""
    stage = contents.stage
    stored, others = database.read("backup/size")[0]
    # Another command may have taken the import for an interrupted one, and undone it.
    if imported and stored == stage.count("edges"):
        stage.sql.execute("DELETE FROM facts")
    else:
        with progress.task("Comparing with the store"):
            stage.add_unnamed(unnamed_facts(database, None, ""))
            stage.add_held(held_values(database, None, None))
            stage.subtract()
    changes = stage.count("facts") + stage.count("surplus") + others
    note = undo_note(database)
    if not note and changes + contents.rest.tell() // BYTES_PER_CHANGE <= MAX_CHANGES_AT_ONCE:
        database.at_once(lambda one: _write(one, contents, progress))
        backup.raise_revisions(database)  # again, for a reader who saw only part of the commit
        return
    if not note:
        note = _save(database, store, progress)
        database.write("store/set_undo", undo=note)
        time.sleep(2 * WHOLE_SECONDS)  # for readers to see the note, and to end what they began
    _write(database, contents, progress)
    if file := _own_file(note):
        file.unlink()


def undo_restore(database: Database, settings: Settings, progress: Progress) -> None:
    """Put back what an interrupted restore has replaced. One that is running is waited for."""
    with lease(database, progress) as leased:
        if not (note := undo_note(leased)):
            return
        if note != WAS_EMPTY and not _own_file(note):
            raise StoreError(
                f"A restore was interrupted, and what it replaced is in {note}, which is not on "
                "this machine. Run any command there, or run the restore again with --force."
            )
        progress.note("A restore was interrupted. Putting back what the store held before.")
        with empty_contents(settings.cache) as contents:
            if note == WAS_EMPTY:
                contents.fill([NO_SETTINGS])
            else:
                contents.read(Path(note), note, progress)
            overwrite(leased, contents, settings.store, progress)


def _save(database: Leased, store: Path, progress: Progress) -> str:
    if not backup.holds_data(database):
        return WAS_EMPTY
    file = backup.new_file(store, "before-restore")
    backup.save(database, file, progress)
    return str(file)


def _own_file(note: str) -> Path | None:
    """The note comes from the database, which must not make us delete just any file."""
    file = Path(note)
    return file if file.match("backups/before-restore-*.jsonl.gz") and file.is_file() else None


def _write(database: Leased, contents: Contents, progress: Progress) -> None:
    stage = contents.stage
    backup.erase_all_but_facts(database)
    uncounted = statistics.sizes(database, properties.iris(database))  # a new one comes counted
    facts.add(database, stage, progress)
    facts.remove(database, stage, "surplus", progress)
    with progress.task("Restoring synsets, decisions, advice and similes"):
        for group in statistics.projections(uncounted):
            statistics.count_values(database, group)
        database.write("backup/reset_properties")
        contents.rest.seek(0)
        _write_rest(database, contents.rest)
        database.write("backup/release_synsets")
        statistics.drop_empty_properties(database)
        convert(database, contents.format)
    backup.raise_revisions(database)
    database.write("store/set_undo", undo=None)


def _write_rest(database: Leased, lines: Iterable[bytes]) -> None:
    for batch in constrained_batches(lines, BYTES_PER_TRANSACTION, strict=False):
        for section, entries in groupby(map(orjson.loads, batch), itemgetter(0)):
            backup.write_rows(database, section, [row for _, row in entries])
