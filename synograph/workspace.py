"""What every use case starts from: the settings, a progress sink and the database."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from synograph.core.progress import Progress
from synograph.core.settings import Settings, SettingsGroup
from synograph.graph.connection import connect
from synograph.graph.database import Database
from synograph.graph.local.home import Home
from synograph.graph.louvain import louvain
from synograph.graph.norms import renew_norms
from synograph.graph.store_node import open_store, read_options
from synograph.mining.options import BuildOptions, MiningSettings
from synograph.text.spelling import normalise

if TYPE_CHECKING:
    from synograph.mining.miner import Miner

G = TypeVar("G", bound=SettingsGroup)


class Workspace:
    def __init__(self, given: Mapping[str, Any], progress: Progress) -> None:
        self._given = given
        self._database: Database | None = None
        self._ready_to_build = False
        self._opening = threading.Lock()
        self.settings = self.read(Settings)
        self.progress = progress

    def read(self, group: type[G]) -> G:
        return group.read(**self._given)

    def database(self, *, create: bool = False) -> Database:
        """Connect on first use. Only what loads or builds passes `create`."""
        with self._opening:
            if self._database is None or (create and not self._ready_to_build):
                database = self._database or connect(self.settings, self.progress, create=create)
                try:
                    renew = partial(renew_norms, database, normalise)
                    open_store(database, create=create, renew_norms=renew)
                except BaseException:
                    if database is not self._database:
                        database.close()
                    raise
                self._database, self._ready_to_build = database, create
            return self._database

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
