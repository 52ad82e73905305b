"""List the sources that a store knows, and remove one."""

from dataclasses import dataclass

from synograph.build.select import measure
from synograph.core.errors import NotFoundError, StoreError
from synograph.graph import facts
from synograph.graph.database import Database
from synograph.graph.lease import lease
from synograph.graph.sources import (
    KnownSource,
    count_facts,
    held_values,
    known_sources,
    tidy_sources,
)
from synograph.graph.store_node import FORMAT, stored_format
from synograph.ingest.sources import plain_name
from synograph.store.scratch import scratch_stage
from synograph.workspace import Workspace


@dataclass(frozen=True)
class SourceInfo:
    name: str
    entities: int  # of a wide table, its rows
    facts: int
    properties: list[str]


def list_sources(workspace: Workspace) -> list[SourceInfo]:
    database = workspace.database()
    if stored_format(database) < FORMAT:
        raise StoreError("This store does not know its sources until `synograph db upgrade`.")
    counts = count_facts(database)
    return [
        SourceInfo(each.name, *counts.get(each.id, (0, 0)), list(each.properties))
        for each in known_sources(database)
    ]


def remove_source(workspace: Workspace, name: str) -> int:
    """How many facts left the store. Those that another source has too stay."""
    progress = workspace.progress
    with (
        lease(workspace.writable(), progress) as database,
        scratch_stage(workspace.settings.cache) as stage,
    ):
        source = _named(database, name)
        stage.add_held(held_values(database, source.properties, [source.id]))
        removed = facts.remove(database, stage, "stored", progress)
        tidy_sources(database)
        measure(database, progress)
    return removed


def _named(database: Database, name: str) -> KnownSource:
    sources = {each.name: each for each in known_sources(database)}
    if source := sources.get(name) or sources.get(plain_name(name)):
        return source
    raise NotFoundError(f"There is no source {name!r}. `synograph sources` lists them.")
