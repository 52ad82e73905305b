"""OpenSearch loads an exported synonym file, with the settings that the docs give."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.clients.programs import free_port, installed, running
from tests.docs.manual import fenced

pytestmark = pytest.mark.clients


@pytest.fixture(scope="module")
def opensearch():
    """Its client, and the folder of its settings."""
    program, port = Path(installed("opensearch")).resolve(), free_port()
    with TemporaryDirectory() as name:
        folder = Path(name)
        config = shutil.copytree(program.parents[1] / "config", folder / "config")
        options = (config / "jvm.options").read_text().splitlines()
        (config / "jvm.options").write_text("\n".join(o for o in options if "logs/" not in o))
        settings = {
            "discovery.type": "single-node",
            "network.host": "127.0.0.1",
            "http.port": port,
            "transport.port": free_port(),
            "path.data": folder / "data",
            "path.logs": folder / "logs",
            "cluster.routing.allocation.disk.threshold_enabled": "false",
        }
        user = "nobody" if os.getuid() == 0 else None  # it does not run as root
        for path in [folder, *folder.rglob("*")] if user else []:
            shutil.chown(path, user)
        command = [program, *(f"-E{key}={value}" for key, value in settings.items())]
        variables = {"OPENSEARCH_PATH_CONF": str(config), "JAVA_TOOL_OPTIONS": ""}
        with running(command, port, variables, user=user) as client:
            yield client, config


@pytest.fixture
def exporting(request, cli):
    """The flags of the store to export: the example, unless a larger one is named."""
    if store := request.config.getoption("export_store"):
        return ["--store", store]
    request.getfixturevalue("example")
    return []


@pytest.mark.parametrize("flags", [[], ["--mapping"]])
def test_a_document_is_found_by_a_synonym(opensearch, cli, exporting, flags):
    (client, config), index = opensearch, f"/values{len(flags)}"
    rules = cli("export", "solr", *flags, *exporting).stdout
    (config / "synonyms.txt").write_text(rules, encoding="utf-8")
    (config / "synonyms.txt").chmod(0o644)
    (settings,) = (json.loads(b) for b in fenced("json", "docs/exports.md") if "synonym_graph" in b)
    analysers = {"analyzer": "search" if flags else "standard", "search_analyzer": "search"}
    mappings = {"properties": {"text": {"type": "text", **analysers}}}
    created = client.put(index, json=settings | {"mappings": mappings})
    assert created.is_success, created.text

    for id, text in {"paved": "A runway of asphalt", "green": "A runway of grass"}.items():
        client.put(f"{index}/_doc/{id}?refresh=true", json={"text": text}).raise_for_status()
    (rule,) = (line for line in rules.splitlines() if line.startswith("Asphalt,"))
    terms = rule.partition(" => ")[0].split(", ")
    synonym = next(term for term in terms if "asphalt" not in term.lower())
    found = client.post(f"{index}/_search", json={"query": {"match": {"text": synonym}}}).json()
    assert [hit["_id"] for hit in found["hits"]["hits"]] == ["paved"]
