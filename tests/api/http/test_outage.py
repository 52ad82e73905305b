from contextlib import closing

import pytest

from synograph.api.backend import Backend
from synograph.api.http import revisions
from tests.api.calls import codes, post
from tests.api.relay import Relay
from tests.waiting import wait_until

LOOKUP = '{ synsets(text: "asphalt") { label } }'


@pytest.fixture
def relay(example, server):
    with closing(Relay(server.status.uri)) as relay:
        yield relay


@pytest.fixture
def relayed(relay, server):
    with Backend(neo4j_uri=relay.uri, neo4j_password=server.status.password) as synograph:
        yield synograph


@pytest.mark.parametrize("outage", [Relay.cut, Relay.freeze])
def test_requests_fail_with_a_code_until_neo4j_is_back(relay, relayed, serve, monkeypatch, outage):
    client = serve(relayed)
    answer = post(client, LOOKUP).json()
    assert answer["data"]["synsets"]

    with monkeypatch.context() as patch:
        patch.setattr(revisions, "PATIENCE_SECONDS", 0.3)
        outage(relay)
        wait_until(lambda: client.get("/health").status_code != 200)
        failed = post(client, LOOKUP)
        assert (failed.status_code, codes(failed)) == (503, {"STORE_UNAVAILABLE"})
        assert "bolt://" not in failed.text
        health = client.get("/health")
        assert (health.status_code, health.json()["code"]) == (503, "STORE_UNAVAILABLE")
        assert "synograph_store_up 0.0" in client.get("/metrics").text

    relay.restore()
    wait_until(lambda: client.get("/health").status_code == 200)
    assert post(client, LOOKUP).json() == answer


def test_a_restart_between_two_reads_goes_unnoticed(relay, relayed):
    before = relayed.lookup("asphalt")
    relay.cut()
    relay.restore()
    assert relayed.lookup("asphalt") == before
