"""The values of a loaded store, and the product's miner, with nothing published."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from synograph.core.facts import local_name
from synograph.core.progress import SILENT
from synograph.core.properties import Property, PropertyName
from synograph.core.synsets import Value, commonest_first
from synograph.graph import properties
from synograph.mining.miner import Miner
from synograph.mining.options import BuildOptions
from synograph.workspace import Workspace


class LoadedStore:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.path = workspace.settings.store

    def properties(self) -> list[Property]:
        return properties.page(self._workspace.database(), None, None, "")[0]

    def values(self, iri: str) -> Sequence[Value]:
        found = properties.values(self._workspace.database(), [iri])[iri]
        if not found:
            raise SystemExit(f"The store has no facts of {iri}. `synograph load` adds them.")
        return sorted(found, key=commonest_first)

    def miner(self, **options: Any) -> Miner:
        return self._workspace.miner(BuildOptions(**options))


@contextmanager
def loaded_store(path: Path) -> Iterator[LoadedStore]:
    workspace = Workspace({"store": path}, SILENT)
    try:
        workspace.database(create=True)  # an empty store will do for Louvain
        yield LoadedStore(workspace)
    finally:
        workspace.close()


def named(iri: str) -> PropertyName:
    return PropertyName(iri, local_name(iri))
