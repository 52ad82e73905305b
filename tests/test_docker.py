"""What can be checked of the images without building them."""

import json
import os
import re
import subprocess
import sys
import threading
import tomllib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from synograph.api.limits import ApiSettings
from synograph.graph.local.jars import pinned_jars
from synograph.settings import SETTINGS_GROUPS

ROOT = Path(__file__).parents[1]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_all_that_is_copied_exists_and_reaches_the_builder():
    copied = " ".join(
        re.findall(r"^COPY (?!--from)(.*) \S+$", read("Dockerfile"), re.MULTILINE)
    ).split()
    assert sorted(copied) == sorted(re.findall(r"^!(.*)", read(".dockerignore"), re.MULTILINE))
    assert [name for name in copied if not (ROOT / name).exists()] == []


def test_neo4j_has_the_version_of_the_local_store():
    (neo4j,) = re.findall(r"org\.neo4j:neo4j:(\S+)", read("synograph/graph/local/jars.txt"))
    assert f"FROM neo4j:{neo4j}-" in read("Dockerfile")


def test_the_plugins_are_all_of_gds_and_nothing_of_neo4j(tmp_path):
    (module,) = re.findall(r"^RUN python -m (\S+) /tmp/plugins", read("Dockerfile"), re.MULTILINE)
    subprocess.run([sys.executable, "-m", module, tmp_path], check=True)
    names = {jar.name for jar in tmp_path.iterdir()}
    assert names > {jar.file_name for jar in pinned_jars() if jar.group == "org.neo4j.gds"}
    assert [name for name in names if name.startswith("org.neo4j-")] == []


@pytest.mark.parametrize(("status", "exit_status"), [(200, 0), (503, 1)])
def test_the_health_check_of_the_api_ignores_a_proxy(status, exit_status):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status if self.path == "/health" else 502)  # a proxy gets a URL
            self.end_headers()

    _, *arguments = json.loads(re.findall(r"^ +CMD (.*)", read("Dockerfile"), re.MULTILINE)[0])
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        port = str(server.server_port)
        command = [sys.executable, *(each.replace("8000", port) for each in arguments)]
        proxied = os.environ | {"http_proxy": f"http://127.0.0.1:{port}", "no_proxy": ""}
        assert subprocess.run(command, env=proxied).returncode == exit_status


def test_every_pin_fits_its_dependency():
    pins = dict(re.findall(r"^([\w-]+)==(\S+)", read("constraints.txt"), re.MULTILINE))
    wanted = map(Requirement, tomllib.loads(read("pyproject.toml"))["project"]["dependencies"])
    pinned = [(each, pins.get(canonicalize_name(each.name))) for each in wanted]
    assert [str(each) for each, pin in pinned if pin and pin not in each.specifier] == []


def test_every_variable_of_the_api_is_a_setting():
    given = re.findall(r"^ +SYNOGRAPH_(\w+):", read("docker-compose.yml"), re.MULTILINE)
    settings = {name for group in (ApiSettings, *SETTINGS_GROUPS) for name in group.model_fields}
    assert {name.lower() for name in given} <= settings
