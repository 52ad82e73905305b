"""What every use case starts from: the settings, a progress sink and the database."""

import threading
import time
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from synograph.core.errors import StoreError, StoreUnavailableError
from synograph.core.progress import Progress
from synograph.core.settings import Settings, SettingsGroup
from synograph.graph.connection import connect
from synograph.graph.database import Database
from synograph.graph.local.home import Home
from synograph.graph.louvain import louvain
from synograph.graph.store_node import (
    FORMAT,
    OLDEST_READABLE,
    WHOLE_SECONDS,
    open_store,
    read_options,
    stored_format,
    undo_note,
)
from synograph.mining.options import BuildOptions, MiningSettings

if TYPE_CHECKING:
    from synograph.mining.miner import Miner
    from synograph.store.upgrade import UpgradeReport

G = TypeVar("G", bound=SettingsGroup)


class Workspace:
    def __init__(self, given: Mapping[str, Any], progress: Progress) -> None:
        self._given = given
        self._database: Database | None = None
        self._format = FORMAT  # of the store, once it is open
        self._ready_to_build = False
        self._seen_whole: float | None = None  # when it last had no restore in progress
        self._opening = threading.Lock()
        self.settings = self.read(Settings)
        self.progress = progress

    def read(self, group: type[G]) -> G:
        return group.read(**self._given)

    def connection(self, *, create: bool = False) -> Database:
        """The store in any format that is known. It connects on first use."""
        with self._opening:
            if self._database is None or (create and not self._ready_to_build):
                database = self._database or connect(self.settings, self.progress, create=create)
                try:
                    self._format = open_store(database, create=create)
                except BaseException:
                    if database is not self._database:
                        database.close()
                    raise
                self._database, self._ready_to_build = database, create
            return self._database

    def recovered(self, *, create: bool = False) -> Database:
        """The same, once a restore that was interrupted has been undone."""
        database = self.connection(create=create)
        if undo_note(database):
            from synograph.store.restore import undo_restore  # late, since it brings DuckDB

            undo_restore(database, self.settings, self.progress)
        self._seen_whole = time.monotonic()
        return database

    def database(self, *, create: bool = False) -> Database:
        """For reading, which leaves the store's format as it is."""
        database = self._whole(create)
        if self._format < OLDEST_READABLE:
            self._format = stored_format(database)  # another command may have upgraded it
        if self._format < OLDEST_READABLE:
            raise StoreError(
                f"The store has format {self._format}, which this Synograph cannot read as it is. "
                f"`synograph db upgrade` saves a backup, and then brings it to format {FORMAT}."
            )
        return database

    def writable(self, *, create: bool = False) -> Database:
        """For writing. A store of an earlier format is backed up and upgraded first."""
        database = self.recovered(create=create)
        if self._format < FORMAT:
            self.upgrade()
        return database

    def upgrade(self, backup: Path | None = None) -> "UpgradeReport":
        from synograph.store.upgrade import upgrade  # late, for the commands that only read

        report = upgrade(self.connection(), self.settings.store, self.progress, backup)
        self._format = report.after
        return report

    def has_store(self) -> bool:
        return bool(self.settings.neo4j_uri) or Home.of(self.settings.store).exists()

    def miner(
        self, options: BuildOptions | None = None, database: Database | None = None
    ) -> "Miner":
        """Mining with all that it needs: by default, as the store remembers it.

        The models that this process was given come before the store's. A build passes its own
        view of the `database`, which in a dry run has files that no one else sees.
        """
        # Late, for the commands that only read.
        from synograph.miner_config import MinerConfig
        from synograph.store.files import kept_lexicons, kept_scorer

        database = database or self.database()
        options = options or BuildOptions(**read_options(database))
        options = options.updated(BuildOptions(models=self.read(MiningSettings).chosen()), ())
        files = kept_scorer(database, options), kept_lexicons(database, options)
        return MinerConfig(options, *files).miner(
            self.settings,
            self.progress,
            lambda edges: louvain(self.database(), edges),
        )

    def close(self) -> None:
        with self._opening:
            if self._database:
                self._database.close()
            self._database = self._seen_whole = None

    def _whole(self, create: bool) -> Database:
        """A command waits for a restore when it starts. A server's requests must fail quickly."""
        if (seen := self._seen_whole) is None:
            return self.recovered(create=create)
        database, now = self.connection(create=create), time.monotonic()
        if now - seen > WHOLE_SECONDS:
            if undo_note(database):
                raise StoreUnavailableError(
                    "The store is being restored. If that was interrupted, a command such as "
                    "`synograph properties` puts back what it held."
                )
            self._seen_whole = now
        return database
