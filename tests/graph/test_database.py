import neo4j
import pytest
from neo4j.exceptions import Neo4jError

from synograph import Synograph
from synograph.core.errors import StoreError, StoreUnavailableError
from synograph.graph.store_node import FORMAT


def fail_once(monkeypatch, code):
    """A real overlap with a commit fails about one read in ten thousand."""
    run, errors = neo4j.Session.run, [type("Failure", (Neo4jError,), {"code": code})]

    def failing(*arguments):
        if errors:
            raise errors.pop()
        return run(*arguments)

    monkeypatch.setattr(neo4j.Session, "run", failing)


@pytest.mark.parametrize(
    "code", ["Neo.TransientError.Transaction.Outdated", "Neo.ClientError.Statement.EntityNotFound"]
)
def test_a_read_that_a_commit_overtakes_is_repeated(synograph, monkeypatch, code):
    database = synograph.workspace.database()
    fail_once(monkeypatch, code)
    assert database.read("store/format")[0]["format"] == FORMAT


def test_any_other_failure_is_not(synograph, monkeypatch):
    database = synograph.workspace.database()
    fail_once(monkeypatch, "Neo.ClientError.Statement.SyntaxError")
    with pytest.raises(StoreError):
        database.read("store/format")


def test_a_bookmark_that_the_server_does_not_know_is_dropped(synograph, server):
    """After a real rollback, Neo4j would wait 30 seconds before it refused the bookmark."""
    routed = server.status.uri.replace("bolt", "neo4j")
    with Synograph(neo4j_uri=routed, neo4j_password=server.status.password) as other:
        database = other._workspace.database()
        database._bookmarks.update_bookmarks([], ["FB:unknown"])
        with pytest.raises(StoreUnavailableError, match="rollback"):
            database.write("store/set_format", format=FORMAT)
        assert database.read("store/format")[0]["format"] == FORMAT
