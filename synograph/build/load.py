"""Bring facts into the store, or take them out. All input is read and checked first."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from os import PathLike
from pathlib import Path

from synograph.build import write_facts
from synograph.build.select import measure
from synograph.core.errors import InputError, StoreError
from synograph.core.progress import Progress
from synograph.graph.facts import facts_about
from synograph.graph.lease import DryRun, Leased, lease, marked_unfinished, unfinished_work
from synograph.graph.stage import Packed, Stage, packed
from synograph.graph.statistics import without_values
from synograph.graph.store_node import stored_format
from synograph.ingest.formats import Spread
from synograph.ingest.options import ReadOptions
from synograph.ingest.reader import FactReader
from synograph.ingest.results import RejectsFile
from synograph.ingest.sources import Source, gather
from synograph.store.upgrade import convert
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from synograph.workspace import Workspace

MAX_DRY_RUN_FACTS = 500_000  # the server holds a dry run's changes in its heap
MAX_DROPPED_SHARE = 0.2
BLOCKS_WORTH_WORKERS = 30  # fewer are parsed before a worker has started


@dataclass(frozen=True, kw_only=True)
class LoadOptions(ReadOptions):
    remove: bool = False
    replace: bool = False
    force: bool = False
    rejects: str | PathLike[str] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.remove and self.replace:
            raise InputError("Give either --remove or --replace.")


@dataclass(frozen=True)
class LoadReport:
    """read = loaded + duplicate + filtered + rejected"""

    read: int
    loaded: int  # changed the store: were added or, with `remove`, taken out
    duplicate: int  # changed nothing: repeated, there already or, with `remove`, not there
    filtered: int
    rejected: int
    removed: int  # left the store, by `remove` or `replace`
    rejects: str | None  # the file that lists the rejected lines


def load(workspace: Workspace, sources: Sequence[Source], options: LoadOptions) -> LoadReport:
    with loaded(workspace, sources, options, dry_run=False) as (_, report):
        if report is None:
            raise InputError("Name at least one source to load.")
        return report


@contextmanager
def loaded(
    workspace: Workspace, sources: Sequence[Source], options: LoadOptions, dry_run: bool
) -> Iterator[tuple[Leased, LoadReport | None]]:
    """Load and measure, then keep the lease for whatever the caller does next."""
    if not sources and options != LoadOptions():
        raise InputError("The options of a load need a source to load.")
    progress, report = workspace.progress, None
    create = bool(sources) and not (options.remove or dry_run)
    if workspace.settings.neo4j_uri or not create:
        workspace.connection(create=create)  # fail now, not after hours of reading
    with ExitStack() as leasing:

        def take_lease() -> Leased:
            database = workspace.database() if dry_run else workspace.writable(create=create)
            leased = leasing.enter_context(lease(database, progress, dry_run=dry_run))
            if unfinished_work(leased) == "restore":
                raise StoreError("A restore of this store was interrupted. Run it again first.")
            convert(leased, stored_format(leased))  # only a dry run finds an earlier format
            return leased

        if sources:
            with write_facts.scratch_stage(workspace) as stage:
                reader = _read(workspace, sources, options, stage)
                imported = create and write_facts.try_import(workspace, stage)
                database = take_lease()
                # A new value is written with its count, so a new property needs no counting.
                if imported:
                    new, added, removed = set(stage.properties()), stage.count("facts"), 0
                else:
                    new = without_values(database, stage.properties())
                    added, removed = _apply(database, stage, options, progress)
            report = _report(reader, removed if options.remove else added, removed)
        else:
            database, new = take_lease(), set()
            if unfinished_work(database):
                progress.note("The last load was interrupted. Run it again to complete the graph.")
        measure(database, progress, counted=new)
        yield database, report


def _read(
    workspace: Workspace, sources: Sequence[Source], options: LoadOptions, stage: Stage
) -> FactReader[Packed | None]:
    folder = workspace.settings.cache / "rejects"
    unique = f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.tsv"
    where = workspace.read(WorkerSettings)
    # Passing a line over costs less than sending it to a worker.
    stays_here = options.only and not (options.strict or where.workers or where.scheduler)
    with (
        RejectsFile(Path(options.rejects or folder / unique)) as rejects,
        Workers(where, workspace.progress) as workers,
    ):
        spread: Spread = map if stays_here else partial(workers.map, worth=BLOCKS_WORTH_WORKERS)
        stored = partial(facts_about, workspace.database()) if options.remove else None
        reader = FactReader(options, rejects, workspace.progress, packed, spread, stored)
        stage.fill(reader.batches(gather(sources, stage.folder, workspace.progress)))
    return reader


def _apply(
    database: Leased, stage: Stage, options: LoadOptions, progress: Progress
) -> tuple[int, int]:
    """How many facts were added, and how many removed."""
    if options.replace:
        write_facts.compare(database, stage, progress)
        _check_drop(stage.count("surplus"), stage.count("stored"), options.force)
    additions = 0 if options.remove else stage.count("facts")
    unwanted = "facts" if options.remove else "surplus"
    removals = stage.count(unwanted) if options.remove or options.replace else 0
    if isinstance(database, DryRun) and additions + removals > MAX_DRY_RUN_FACTS:
        raise InputError(
            f"A dry run takes up to {MAX_DRY_RUN_FACTS:,} facts to add or remove, and this has "
            f"{additions + removals:,}. Narrow it with --only, or try it on a restored backup."
        )
    # Adding comes first, so that a repeat of an interrupted replace passes the same check.
    with marked_unfinished(database, "load"):
        added = write_facts.add(database, stage, progress) if additions else 0
        removed = write_facts.remove(database, stage, unwanted, progress) if removals else 0
    return added, removed


def _check_drop(dropped: int, stored: int, force: bool) -> None:
    if dropped > MAX_DROPPED_SHARE * stored and not force:
        raise InputError(
            f"--replace would drop {dropped:,} of the store's {stored:,} facts, more than a fifth. "
            "Is a file missing? Nothing was changed; --force drops them."
        )


def _report(reader: FactReader[Packed | None], changed: int, removed: int) -> LoadReport:
    duplicate = reader.read - changed - reader.filtered - reader.rejected
    rejects = str(reader.rejects.path) if reader.rejected else None
    return LoadReport(
        reader.read, changed, duplicate, reader.filtered, reader.rejected, removed, rejects
    )
