"""Give the first facts of a local store to the offline importer, in a load or a restore."""

from collections.abc import Callable, Sequence

from synograph.graph.local.importer import import_if_untouched
from synograph.graph.sources import KnownSource
from synograph.graph.stage import Stage
from synograph.workspace import Workspace

# Below this, Bolt is done before the importer and the server have started.
MIN_IMPORTED_FACTS = 200_000


def try_import(
    workspace: Workspace,
    stage: Stage,
    prepare: Callable[[], Sequence[KnownSource]] = list,
    undo: str | None = None,
) -> bool:
    """Whether the importer took the facts. `prepare` is called once it is sure to."""
    if workspace.settings.neo4j_uri or stage.count("facts") < MIN_IMPORTED_FACTS:
        return False
    workspace.close()
    if not import_if_untouched(stage, prepare, undo, workspace.settings, workspace.progress):
        return False
    with workspace.progress.task("Indexing"):
        workspace.connection(create=True)
    return True
