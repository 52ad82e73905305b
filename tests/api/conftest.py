from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from synograph.api.app import create_app
from synograph.api.limits import ApiSettings
from synograph.graph.database import Database


@pytest.fixture
def serve():
    """Makes a client of an application in this process, with the given settings."""
    with ExitStack() as stack:

        def serve(synograph, **settings):
            app = create_app(synograph, ApiSettings(**settings))
            return stack.enter_context(TestClient(app, base_url="http://127.0.0.1"))

        yield serve


@pytest.fixture
def client(example, serve):
    return serve(example)


@pytest.fixture
def ask(client):
    """The data of a query that must succeed."""

    def ask(query, **variables):
        answer = client.post("/graphql", json={"query": query, "variables": variables}).json()
        assert "errors" not in answer
        return answer["data"]

    return ask


@pytest.fixture
def bolt_queries(client, monkeypatch):
    """The names of the queries that requests cause, less the checks of the store itself."""
    names = []
    read = Database.read

    def record(self, name, **parameters):
        if name not in ("store/revision", "store/undo"):
            names.append(name)
        return read(self, name, **parameters)

    monkeypatch.setattr(Database, "read", record)
    return names
