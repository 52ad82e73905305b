"""Restore a backup. The whole file is read and checked first."""

from contextlib import suppress
from pathlib import Path

from synograph.build.first_load import try_import
from synograph.core.errors import InputError, StoreError
from synograph.graph.backup import BackupReport, holds_data
from synograph.graph.lease import lease, unfinished_work
from synograph.graph.store_node import undo_note
from synograph.ingest.sources import Source, gather
from synograph.store.restore import WAS_EMPTY, empty_contents, overwrite
from synograph.workspace import Workspace


def restore(workspace: Workspace, source: Source, *, force: bool) -> BackupReport:
    settings, progress = workspace.settings, workspace.progress
    if Path(source).is_dir():
        raise InputError(f"{source} is a folder, and a backup is one file.")
    if not force and workspace.has_store():
        _check_vacant(workspace)  # now, not after reading for an hour
    with empty_contents(settings.cache) as contents:
        for file in gather([source], contents.stage.folder, progress):
            report = contents.read(file.path, file.name, progress)
        imported = try_import(workspace, contents.stage, undo=WAS_EMPTY)
        database = workspace.connection(create=True)
        workspace.upgrade()
        try:
            with lease(database, progress) as leased:
                if not force:
                    _check_vacant(workspace)
                overwrite(leased, contents, settings.store, progress, imported=imported)
        except (Exception, KeyboardInterrupt):
            with suppress(StoreError):  # then the next command does it
                workspace.recovered()
            raise
    return report


def _check_vacant(workspace: Workspace) -> None:
    """What an interrupted restore left is nobody's data, unless it replaced some."""
    database = workspace.connection(create=True)
    is_leftover = unfinished_work(database) == "restore" and undo_note(database) in (
        None,
        WAS_EMPTY,
    )
    if holds_data(database) and not is_leftover:
        raise StoreError(
            "The store is not empty, and nothing was changed. Restore into a new one with --store, "
            "or give --force to replace all that it holds."
        )
