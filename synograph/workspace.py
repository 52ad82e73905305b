"""What every use case starts from: the settings, a progress sink and the database."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from synograph.core.errors import StoreError
from synograph.core.progress import Progress
from synograph.core.settings import Settings, SettingsGroup
from synograph.graph.connection import connect
from synograph.graph.database import Database
from synograph.graph.local.home import Home
from synograph.graph.louvain import louvain
from synograph.graph.store_node import (
    FORMAT,
    OLDEST_READABLE,
    open_store,
    read_options,
    stored_format,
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

    def database(self, *, create: bool = False) -> Database:
        """For reading, which leaves the store's format as it is."""
        database = self.connection(create=create)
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
        database = self.connection(create=create)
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

    def miner(self, options: BuildOptions | None = None, *, for_reading: bool = False) -> "Miner":
        """Mining with all that it needs: by default, as the store remembers it.

        A reader may run on another machine, and does without the files that are not there.
        """
        from synograph.miner_config import MinerConfig  # late, for the commands that only read

        options = options or BuildOptions(**read_options(self.database()))
        if for_reading:
            lexicons = [path for path in options.lexicons if Path(path).exists()]
            scorer = options.scorer if options.scorer and Path(options.scorer).exists() else None
            options = replace(options, lexicons=lexicons, scorer=scorer)
        return MinerConfig.read(options, self.read(MiningSettings)).miner(
            self.settings,
            self.progress,
            lambda edges: louvain(self.database(), edges),
        )

    def close(self) -> None:
        with self._opening:
            if self._database:
                self._database.close()
            self._database = None
