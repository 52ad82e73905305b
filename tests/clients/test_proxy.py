"""A proxy at another address, as every proxy is to a container."""

import re
import sys
from pathlib import Path

import httpx
import pytest

from tests.clients.programs import free_port, running

pytestmark = pytest.mark.clients

PROXY = "127.0.0.2"


@pytest.mark.parametrize("is_trusted", [False, True])
def test_a_proxy_is_believed_only_if_compose_is_told_to(example, server, is_trusted):
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text()
    (default,) = re.findall(r"FORWARDED_ALLOW_IPS: \$\{FORWARDED_ALLOW_IPS:-(.*)\}", compose)
    port, variables = free_port(), {"FORWARDED_ALLOW_IPS": PROXY if is_trusted else default}
    serve = [sys.executable, "-m", "synograph", "--store", server.store, "serve", "--port", port]
    with (
        running([*serve, "--reconcile", "--rate-limit", "0.001"], port, variables) as direct,
        httpx.Client(transport=httpx.HTTPTransport(local_address=PROXY)) as proxy,
    ):
        first, second = (
            proxy.get(
                direct.base_url.join("/reconcile"),
                headers={"X-Forwarded-For": client, "X-Forwarded-Proto": "https"},
            )
            for client in ("192.0.2.1", "192.0.2.2")
        )
    assert second.status_code == (200 if is_trusted else 429)
    assert first.json()["view"]["url"].startswith("https:") is is_trusted
