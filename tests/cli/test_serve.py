"""The server as real processes, on a routing address."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from synograph import SynographError
from tests.api.calls import post
from tests.facts import write_facts
from tests.waiting import wait_until

AUDIT = """
import { auditServer } from 'graphql-http';
for (const each of await auditServer({ url: process.argv[1] }))
  console.log(each.status, each.name, each.reason ?? '');
"""


class Served:
    def __init__(self, process):
        self.process = process
        self.url = httpx.URL(process.stdout.readline().removeprefix("GraphQL:").strip())
        # No connection is kept, so that requests spread over the workers.
        limits = httpx.Limits(max_keepalive_connections=0)
        self.client = httpx.Client(
            base_url=self.url.copy_with(path="/"), timeout=120, limits=limits
        )


@pytest.fixture
def start(server):
    environment = os.environ | {
        "SYNOGRAPH_NEO4J_URI": server.status.uri.replace("bolt:", "neo4j:"),
        "SYNOGRAPH_NEO4J_PASSWORD": server.status.password,
    }
    with ExitStack() as stack:

        def start(*flags):
            command = [sys.executable, "-m", "synograph", "serve", "--port", "0", *flags]
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
            stack.enter_context(process)
            stack.callback(process.terminate)
            return Served(process)

        yield start


def test_every_process_sees_a_new_build(synograph, start, tmp_path):
    facts = write_facts(tmp_path / "a.nt", colour={"Red": 30})
    synograph.build(facts, all_properties=True, fast=True)
    servers = [start(), start("--workers", "2")]

    asked = []

    def counts():
        asked.append(20)
        query = '{ synsets(text: "red", property: "colour") { count property { triples } } }'
        answers = (post(each.client, query).json() for each in servers for _ in range(20))
        synsets = (answer["data"]["synsets"][0] for answer in answers)
        return {(synset["count"], synset["property"]["triples"]) for synset in synsets}

    assert counts() == {(30, 30)}
    synograph.build(write_facts(tmp_path / "b.nt", colour={"red": 2}))
    wait_until(lambda: counts() == {(32, 32)})
    metrics = servers[1].client.get("/metrics").text
    assert f'synograph_requests_total{{route="/graphql",status="200"}} {sum(asked)}.0' in metrics


def test_reads_are_marked_as_reads(example):
    with pytest.raises(SynographError, match="read access mode"):
        example.workspace.database().read("store/raise_revision", iris=[])


def test_it_guards_a_loopback_port_and_sigterm_drains(example, start):
    served = start("--private")
    token = served.process.stdout.readline().split()[-1].rpartition("=")[2]
    assert served.url.host == "127.0.0.1"
    assert post(served.client, "{ __typename }").status_code == 401

    with pytest.raises((httpx.HTTPStatusError, httpx.TransportError)):
        served.client.get("/health", headers={"Padding": "a" * 1_000_000}).raise_for_status()

    address = (served.url.host, served.url.port)
    body = b'{"query": "{ synsets(text: \\"asphalt\\") { label } }"}'
    head = (
        f"POST /graphql HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        "Expect: 100-continue\r\n\r\n"
    )
    with (
        socket.create_connection(address, 60) as idle,
        socket.create_connection(address) as connection,
    ):
        connection.sendall(head.encode())
        assert b"100 Continue" in connection.recv(1000)
        served.process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""  # the server has begun to shut down
        connection.sendall(body)
        assert b'"label":"Asphalt"' in connection.makefile("rb").read()
    assert served.process.wait(60) == 0


@pytest.mark.skipif(not shutil.which("npm"), reason="The audit needs Node.js.")
def test_the_graphql_over_http_audit_passes(example, start, pytestconfig):
    folder = pytestconfig.cache.mkdir("graphql-http-1.23.1")
    if not (folder / "node_modules").exists():
        install = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit"]
        subprocess.run([*install, "graphql-http@1.23.1", "graphql@16"], check=True)
    command = ["node", "--input-type=module", "--eval", AUDIT, str(start().url)]
    results = subprocess.check_output(command, cwd=folder, text=True)
    assert len(re.findall(r"^ok ", results, re.MULTILINE)) == 61, results
