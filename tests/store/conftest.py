from pathlib import Path

import pytest

from synograph import Synograph
from synograph.store import restore

FROZEN = Path(__file__).parents[1] / "build"


@pytest.fixture
def old_store(synograph, server, tmp_path):
    """Makes the shared store what an earlier version left, and gives a way to open it."""

    def make(format, backup=None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(restore, "convert", lambda *_: None)
            synograph.db.restore(backup or FROZEN / f"backup-format-{format}.jsonl", force=True)
        server.cypher("MATCH (store:Store) SET store.format = $format", format=format)
        login = {"neo4j_uri": server.status.uri, "neo4j_password": server.status.password}
        return Synograph(tmp_path / "store", **login)

    return make
