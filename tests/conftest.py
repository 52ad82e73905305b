"""All tests share one real Neo4j. Each gets it either empty or holding the built example."""

import os
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings
from neo4j import GraphDatabase

from synograph import Synograph
from synograph.api.backend import Backend
from synograph.cli.main import main
from synograph.core.settings import Settings
from synograph.graph.database import query
from synograph.graph.local.home import render_config
from synograph.graph.store_node import FORMAT
from synograph.text.wordnet import load_wordnet

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

EXAMPLE = str(files("synograph") / "example.nt")


def pytest_addoption(parser):
    parser.addoption(
        "--w3c-suites",
        type=Path,
        default=Path(__file__).parents[2] / "shared/data/formats/w3c-rdf-tests.tar.gz",
        help="Read the RDF 1.1 test suites from this tar archive.",
    )
    parser.addoption("--export-store", help="Give OpenSearch the synonyms of this built store.")
    parser.addoption("--no-skips", action="store_true", help="Fail if any test is skipped.")
    parser.addoption(
        "--scratch-store",
        type=Path,
        help="Erase and use this store, and leave its server running for a quicker next run.",
    )


def pytest_configure():
    """Tests empty the store that they use, so it must never be the developer's."""
    for name in list(os.environ):
        if name.startswith("SYNOGRAPH_") and not name.endswith(("_CACHE", "_MAVEN_REPOSITORY")):
            del os.environ[name]
    # The servers live for minutes, too briefly to repay Java's optimising compiler.
    os.environ.setdefault("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
    # torch's threads spin while they wait, on a core that Neo4j or the other tests need.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One process runs all that use the server. Those that read the example share one build."""
    items.sort(key=lambda item: "example" not in item.fixturenames)
    for item in items:
        if {"server", "second_server"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("server"))


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("no_skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line(
            "\nFAILED: --no-skips was given, and some tests were skipped.", red=True
        )
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session", autouse=True)
def lasting_plans():
    """Neo4j plans a query anew when the graph's size has changed, as it does with every test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "synograph.graph.local.server.render_config",
            lambda *given: render_config(*given) + "dbms.cypher.min_replan_interval=1h\n",
        )
        yield


@pytest.fixture(scope="session")
def wordnet():
    return load_wordnet(Settings.read())


class SharedServer:
    def __init__(self, store, status, driver):
        self.store, self.status, self.driver = store, status, driver
        self.holds_example = False

    def cypher(self, text, **parameters):
        return self.driver.execute_query(text, parameters).records

    def empty(self):
        self.holds_example = False
        self.cypher("MATCH (n) DETACH DELETE n")
        self.cypher(query("store/set_format"), format=FORMAT)


@contextmanager
def connected(synograph):
    status = synograph.db.status()
    auth = (status.username, status.password)
    with GraphDatabase.driver(status.uri, auth=auth, notifications_min_severity="OFF") as driver:
        yield SharedServer(Path(status.store), status, driver)


@pytest.fixture(scope="session")
def server(tmp_path_factory, pytestconfig):
    kept = pytestconfig.getoption("scratch_store")
    store = kept or tmp_path_factory.mktemp("a store")
    with Synograph(store, heap="1g", page_cache="128MiB") as synograph:
        try:
            synograph.db.start()
            with connected(synograph) as shared:
                yield shared
        finally:
            if not kept:
                synograph.db.stop()


@pytest.fixture
def synograph(server):
    """An empty store."""
    server.empty()
    with Backend(server.store) as synograph:
        yield synograph


@pytest.fixture
def example(server):
    """The built example. Tests that change anything use `synograph` instead."""
    with Backend(server.store) as synograph:
        if not server.holds_example:
            server.empty()
            synograph.build(EXAMPLE)
            server.holds_example = True
        yield synograph


@pytest.fixture
def cli(server):
    """Runs a command against the shared server, and checks its exit status."""

    def run(*arguments, status=0, input=None):
        words = ["--store", str(server.store), *map(str, arguments)]
        result = CliRunner().invoke(main, words, input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
