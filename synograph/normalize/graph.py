"""Clean a user's Neo4j graph where it is, or undo that."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile

from synograph.core.elements import is_address
from synograph.core.errors import InputError
from synograph.core.settings import SourceSettings
from synograph.graph.user_graph import open_graph
from synograph.ingest.sources import scratch
from synograph.normalize.normalize import Normalizer, NormalizeReport
from synograph.normalize.stored import StoredColumns
from synograph.normalize.writers.neo4j.undo import UndoReport, undo
from synograph.normalize.writers.neo4j.writer import GraphWriter
from synograph.workspace import Workspace


def normalize_graph(
    normalizer: Normalizer, stored: StoredColumns, address: str, *, in_place: bool, force: bool
) -> NormalizeReport:
    if normalizer.beside == in_place:
        raise InputError(
            "Give either --beside, which adds a key such as city_clean beside each key, "
            "or --in-place, which overwrites the values. Nothing was changed."
        )
    workspace = normalizer.workspace
    with (
        open_graph(address, workspace.read(SourceSettings), workspace.progress) as graph,
        scratch(workspace.settings.cache) as folder,
        TemporaryFile(dir=folder) as spool,
    ):
        writer = GraphWriter(workspace, graph, stored.iris, spool, force=force)
        report = normalizer(writer, stored(writer, graph.address))
    return replace(report, skipped=0, graph=writer.report)  # which says why each was skipped


def undo_graph(workspace: Workspace, address: str, file: Path) -> UndoReport:
    if not is_address(address):
        raise InputError("--undo needs the graph's address, such as bolt://localhost:7687.")
    with open_graph(address, workspace.read(SourceSettings), workspace.progress) as graph:
        return undo(graph, file, workspace.progress)
