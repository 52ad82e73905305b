"""Bring facts into the store, or take them out. All input is read and checked first."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from synograph.build.first_load import try_import
from synograph.build.options import LoadOptions
from synograph.build.select import measure
from synograph.build.sources.notes import SourceChange
from synograph.build.sources.plan import SourcePlan
from synograph.core.elements import is_address
from synograph.core.errors import InputError, StoreError
from synograph.core.progress import Progress
from synograph.core.settings import SourceSettings
from synograph.graph import facts, properties
from synograph.graph.lease import DryRun, Leased, lease, marked_unfinished, unfinished_work
from synograph.graph.sources import UNNAMED, save_sources, tidy_sources, unnamed_facts
from synograph.graph.stage import Packed, Stage, packed
from synograph.graph.statistics import without_values
from synograph.graph.store_node import stored_format
from synograph.graph.user_graph import open_graph
from synograph.ingest.formats import Spread
from synograph.ingest.options import Filter
from synograph.ingest.reader import FactReader, Origin
from synograph.ingest.results import RejectsFile
from synograph.ingest.sources import Source, gather, is_in_memory
from synograph.store.scratch import scratch_stage
from synograph.store.upgrade import convert
from synograph.workers.pool import Workers
from synograph.workers.settings import WorkerSettings
from synograph.workspace import Workspace

MAX_DRY_RUN_FACTS = 500_000  # the server holds a dry run's changes in its heap
BLOCKS_WORTH_WORKERS = 30  # fewer are parsed before a worker has started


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
    sources: Sequence[SourceChange] = ()  # the tables, and RDF that was given a name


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
    is_wide = options.wide or (any(map(is_in_memory, sources)) and not options.columns)
    options, progress, report = replace(options, wide=is_wide), workspace.progress, None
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
            with scratch_stage(workspace.settings.cache) as stage:
                reader, origins = _read(workspace, sources, options, stage)
                plan = SourcePlan(stage, origins, options, progress)
                imported = create and try_import(workspace, stage, plan.make)
                database = take_lease()
                # A new value is written with its count, so a new property needs no counting.
                if imported:
                    new, added, removed = set(stage.properties()), stage.count("edges"), 0
                else:
                    plan.make(database)
                    if options.replace and None in origins:
                        _compare_unnamed(database, stage, options, progress)
                    new = without_values(database, stage.properties())
                    added, removed = _apply(database, stage, plan, options, progress)
                if not options.remove:
                    facts.add_untrimmed(database, stage)
            report = _report(reader, plan, removed if options.remove else added, removed)
        else:
            database, new = take_lease(), set()
            if unfinished_work(database):
                progress.note("The last load was interrupted. Run it again to complete the graph.")
        measure(database, progress, counted=new)
        yield database, report


def _read(
    workspace: Workspace, sources: Sequence[Source], options: LoadOptions, stage: Stage
) -> tuple[FactReader[Packed], dict[Origin | None, int]]:
    """With the number under which the stage has each part of the load. None is unnamed RDF."""
    folder = workspace.settings.cache / "rejects"
    unique = f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.tsv"
    where = workspace.read(WorkerSettings)
    # Passing a line over costs less than sending it to a worker.
    stays_here = options.only and not (options.strict or where.workers or where.scheduler)
    with (
        RejectsFile(Path(options.rejects or folder / unique)) as rejects,
        Workers(where, workspace.progress) as workers,
        ExitStack() as connections,
    ):
        login = workspace.read(SourceSettings)
        graphs = [
            connections.enter_context(open_graph(each, login, workspace.progress))
            for each in sources
            if is_address(each)
        ]
        files = [each for each in sources if not is_address(each)]
        spread: Spread = map if stays_here else partial(workers.map, worth=BLOCKS_WORTH_WORKERS)
        stored = partial(facts.facts_about, workspace.database()) if options.remove else None
        reader = FactReader(options, rejects, workspace.progress, packed, spread, stored)
        parts: dict[Origin | None, int] = {}
        batches = reader.batches(gather(files, stage.folder, workspace.progress), graphs)
        stage.fill((_part(parts, origin, options), batch) for origin, batch in batches)
    return reader, parts


def _part(parts: dict[Origin | None, int], origin: Origin, options: LoadOptions) -> int:
    if not (origin.shape.is_table or options.source):
        return parts.setdefault(None, UNNAMED)
    if not options.source or not parts:
        return parts.setdefault(origin, len(parts) + 1)
    ((first, part),) = parts.items()
    if first and first != origin and any(o.shape.is_wide or o.shape.graph for o in (first, origin)):
        raise InputError(
            "With --source, a wide table or a Neo4j graph is loaded by itself. Nothing was changed."
        )
    return part


def _compare_unnamed(
    database: Leased, stage: Stage, options: LoadOptions, progress: Progress
) -> None:
    """What the filters keep out of the load, it does not replace either."""
    wanted = Filter(options)
    is_limited = options.only or options.skip
    iris = list(filter(wanted.keeps, properties.iris(database))) if is_limited else None
    with progress.task("Comparing with the store"):
        stored = stage.add_unnamed(unnamed_facts(database, iris, wanted.language))
        stage.subtract(UNNAMED)
    options.check_drop(stage.count(f"surplus WHERE source = {UNNAMED}"), stored)


def _apply(
    database: Leased, stage: Stage, plan: SourcePlan, options: LoadOptions, progress: Progress
) -> tuple[int, int]:
    """How many facts were added, and how many removed."""
    changes = stage.count("facts") + stage.count("surplus")
    if isinstance(database, DryRun) and changes > MAX_DRY_RUN_FACTS:
        raise InputError(
            f"A dry run takes up to {MAX_DRY_RUN_FACTS:,} facts to add or remove, and this has "
            f"{changes:,}. Narrow it with --only, or try it on a restored backup."
        )
    with marked_unfinished(database, "load"):
        if options.remove:
            added, removed = (
                0,
                facts.remove(database, stage, "facts", progress, whatever_source=True),
            )
        else:
            save_sources(database, plan.sources)
            # Adding comes first, so that a repeat of an interrupted replace passes the same check.
            added = facts.add(database, stage, progress)
            removed = facts.remove(database, stage, "surplus", progress)
        if options.remove or options.replace or stage.count("surplus"):
            tidy_sources(database)
    return added, removed


def _report(reader: FactReader[Packed], plan: SourcePlan, changed: int, removed: int) -> LoadReport:
    read, filtered, rejected = reader.read + plan.more_read, reader.filtered, reader.rejected
    rejects = str(reader.rejects.path) if rejected else None
    duplicate = read - changed - filtered - rejected
    return LoadReport(read, changed, duplicate, filtered, rejected, removed, rejects, plan.changes)
