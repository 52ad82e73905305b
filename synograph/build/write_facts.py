"""The ways of staged facts into the store and out of it, which loads and restores share."""

from collections.abc import Iterator
from contextlib import contextmanager

from synograph.core.progress import Progress
from synograph.graph import facts
from synograph.graph.lease import Leased, Work
from synograph.graph.local.importer import import_if_untouched
from synograph.graph.stage import Stage, open_stage
from synograph.ingest.sources import scratch
from synograph.workspace import Workspace

# Below this, Bolt is done before the importer and the server have started.
MIN_IMPORTED_FACTS = 200_000


@contextmanager
def scratch_stage(workspace: Workspace) -> Iterator[Stage]:
    with scratch(workspace.settings.cache) as folder, open_stage(folder) as stage:
        yield stage


def try_import(workspace: Workspace, stage: Stage, unfinished: Work | None = None) -> bool:
    """Whether the offline importer took the facts. `unfinished` marks the store that it makes."""
    if workspace.settings.neo4j_uri or stage.count("facts") < MIN_IMPORTED_FACTS:
        return False
    workspace.close()
    if not import_if_untouched(stage, unfinished, workspace.settings, workspace.progress):
        return False
    with workspace.progress.task("Indexing"):
        workspace.database(create=True)
    return True


def compare(database: Leased, stage: Stage, progress: Progress) -> None:
    with progress.task("Comparing with the store"):
        stage.subtract(facts.stored_facts(database))


def add(database: Leased, stage: Stage, progress: Progress) -> int:
    """How many of the stage's facts were new."""
    if not (count := stage.count("facts")):
        return 0
    with progress.task("Adding facts", stage.count("counted") + count) as advance:
        facts.add_values(database, stage.values(), advance)
        return facts.add_facts(database, stage.pairs("facts"), advance)


def remove(database: Leased, stage: Stage, table: str, progress: Progress) -> int:
    """How many of the table's facts the store had."""
    if not (count := stage.count(table)):
        return 0
    with progress.task("Removing facts", count) as advance:
        return facts.remove_facts(database, stage.pairs(table), advance)
