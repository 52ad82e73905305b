"""Make a store what a backup says. The whole file is read and checked first."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import IO

import orjson
from more_itertools import chunked, constrained_batches

from synograph.build import write_facts
from synograph.build.select import measure
from synograph.core.errors import InputError, StoreError
from synograph.core.facts import Fact
from synograph.graph import backup
from synograph.graph.backup import BackupReport, RowCounter, SectionRow, read_backup
from synograph.graph.database import BATCH_ROWS
from synograph.graph.lease import Leased, lease, marked_unfinished, unfinished_work
from synograph.graph.stage import Stage, packed
from synograph.graph.store_node import FORMAT
from synograph.ingest.sources import Source, gather
from synograph.store.upgrade import convert
from synograph.workspace import Workspace

BYTES_PER_TRANSACTION = 2_000_000


def restore(workspace: Workspace, source: Source, *, force: bool) -> BackupReport:
    progress = workspace.progress
    with write_facts.scratch_stage(workspace) as stage, (stage.folder / "rest").open("w+b") as rest:
        report = _read(workspace, source, stage, rest)
        rest.seek(0)
        imported = write_facts.try_import(workspace, stage, unfinished="restore")
        with lease(workspace.writable(create=True), progress) as database:
            if not force:
                check_vacant(workspace)
            with marked_unfinished(database, "restore"):
                if not imported:
                    backup.erase_all_but_facts(database)
                    write_facts.compare(database, stage, progress)
                    write_facts.add(database, stage, progress)
                    write_facts.remove(database, stage, "surplus", progress)
                with progress.task("Restoring synsets, decisions, advice and similes"):
                    _write_rest(database, rest)
                measure(database, progress)
                backup.raise_revisions(database)
    return report


def _read(workspace: Workspace, source: Source, stage: Stage, rest: IO[bytes]) -> BackupReport:
    """Put the facts on the stage, and all other rows in `rest`."""
    if Path(source).is_dir():
        raise InputError(f"{source} is a folder, and a backup is one file.")
    tally = RowCounter()
    for file in gather([source], stage.folder, workspace.progress):
        with workspace.progress.task(f"Reading {file.name}", file.path.stat().st_size) as advance:
            rows = tally.counting(read_backup(file.path, file.name, advance))
            try:
                stage.fill(map(packed, chunked(_facts(rows, rest), BATCH_ROWS)))
            except (LookupError, TypeError, ValueError) as error:
                raise InputError(f"{file.name} is damaged: {error}.") from error
    return tally.report()


def _facts(rows: Iterable[SectionRow], rest: IO[bytes]) -> Iterator[Fact]:
    for section, row in rows:
        if section == backup.FACTS:
            subject, facts = row
            yield from (Fact(subject, *fact) for fact in facts)
        elif section in (backup.HEADER, *backup.SECTIONS):
            rest.write(orjson.dumps((section, row), option=orjson.OPT_APPEND_NEWLINE))
        else:
            raise ValueError(f"it has a row of {section!r} out of place")


def check_vacant(workspace: Workspace) -> None:
    """What an interrupted restore left is nobody's data."""
    database = workspace.connection(create=True)
    if backup.holds_data(database) and unfinished_work(database) != "restore":
        raise StoreError(
            "The store is not empty, and nothing was changed. Restore into a new one with --store, "
            "or give --force to replace all that it holds."
        )


def _write_rest(database: Leased, lines: Iterable[bytes]) -> None:
    format = FORMAT
    for batch in constrained_batches(lines, BYTES_PER_TRANSACTION, strict=False):
        for section, entries in groupby(map(orjson.loads, batch), itemgetter(0)):
            rows = [row for _, row in entries]
            if section == backup.HEADER:
                (format,) = rows
            else:
                backup.write_rows(database, section, rows)
    database.write("backup/release_synsets")
    convert(database, format)
