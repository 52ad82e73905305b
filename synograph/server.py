"""`Synograph.db`: start and stop the store's Neo4j, and back up, restore or upgrade the store."""

from __future__ import annotations

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from synograph.core.errors import InputError, StoreUnavailableError
from synograph.graph.local.server import LocalServer
from synograph.graph.store_node import revision
from synograph.workspace import Workspace

if TYPE_CHECKING:
    from synograph.graph.backup import BackupReport
    from synograph.ingest.sources import Source
    from synograph.store.upgrade import UpgradeReport


@dataclass(frozen=True)
class Status:
    running: bool
    uri: str
    username: str
    password: str | None = field(repr=False)
    # The rest is known only of a local store.
    pid: int | None = None
    browser: str | None = None
    store: str | None = None


class Server:
    """`Synograph.db`: the store's Neo4j server, and its backups."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._local = LocalServer(workspace.settings, workspace.progress)

    def start(self) -> Status:
        """Start the server, and create the store if there is none.

        Your own server is only checked and prepared.

        >>> graph.db.start()
        """
        self._workspace.close()
        self._workspace.connection(create=True)
        return self.status()

    def stop(self) -> bool:
        """Stop the local server, and return whether it was running.

        >>> graph.db.stop()
        """
        if self._workspace.settings.neo4j_uri:
            raise InputError("SYNOGRAPH_NEO4J_URI names your own server, which is yours to stop.")
        self._workspace.close()
        return self._local.stop()

    def exists(self) -> bool:
        """Say whether there is a store, without starting or creating one.

        >>> graph.db.exists()
        True
        """
        return self._workspace.has_store()

    def status(self) -> Status:
        """Return whether the server runs, with its addresses and login.

        >>> graph.db.status().running
        True
        """
        settings = self._workspace.settings
        if settings.neo4j_uri:
            password = settings.neo4j_password and settings.neo4j_password.get_secret_value()
            return Status(
                self._answers(), settings.neo4j_uri, settings.neo4j_username, password or None
            )
        local = self._local.status()
        return Status(running=local.pid is not None, **vars(local))

    def backup(self, file: str | PathLike[str]) -> BackupReport:
        """Write facts, synsets, ids, decisions, advice, options and similes to one file.

        >>> graph.db.backup("monday.jsonl.gz")
        """
        from synograph.graph.backup import back_up

        return back_up(self._workspace.recovered, Path(file), self._workspace.progress)

    def restore(self, source: Source, *, force: bool = False) -> BackupReport:
        """Bring back a backup. Only with `force` does it replace what the store holds.

        >>> graph.db.restore("monday.jsonl.gz", force=True)
        """
        from synograph.build.restore import restore

        return restore(self._workspace, source, force=force)

    def upgrade(self, backup: str | PathLike[str] | None = None) -> UpgradeReport:
        """Bring a store of an earlier version up to date, as the first write to it also does.

        It is backed up first, to the file `backup` or else into the store's folder.

        >>> graph.db.upgrade().after
        3
        """
        return self._workspace.upgrade(Path(backup) if backup else None)

    def _answers(self) -> bool:
        try:
            revision(self._workspace.connection())
        except StoreUnavailableError:
            return False
        return True
