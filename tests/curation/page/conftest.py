"""The web page in Chromium. Its tests share one store, built with the models."""

import threading
from contextlib import contextmanager

import pytest
import uvicorn

from synograph.api.app import create_app
from synograph.api.backend import Backend
from synograph.api.limits import ApiSettings
from synograph.api.server import listen, url_of
from tests.curation.page.using import FACTS, MANY_FACTS
from tests.facts import write_facts


@pytest.fixture(scope="package")
def built(server, tmp_path_factory):
    server.empty()
    with Backend(server.store) as synograph:
        facts = write_facts(tmp_path_factory.mktemp("page") / "facts.nt", **FACTS)
        with facts.open("a") as file:
            file.writelines(MANY_FACTS)
        synograph.build(facts, properties=["surface", "country", "code", "国籍"])
        yield synograph


@pytest.fixture
def curation(built):
    """Whatever a test decides is undone after it."""
    curation = built.curation.signed("tester")
    yield curation
    while ids := [decision.id for decision in curation.decisions()]:
        curation.undo(ids[0], more=ids[1:])


@contextmanager
def serving(synograph, **settings):
    app = create_app(synograph, ApiSettings(token="secret", **settings))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none"))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield url_of(listener)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="package")
def address(built):
    with serving(built, timeout=120) as url:
        yield url


@pytest.fixture
def url(address, curation, page):
    """Any script error, breach of the content policy or request to another host fails the test."""
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent))
    yield address
    assert (faults, page.title() == "run", page.locator("main img").count()) == ([], False, 0)
    page.close()


@pytest.fixture
def visit(page, url):
    """Opens a view as a curator, and waits until it is drawn."""

    def visit(view=""):
        page.goto(f"{url}/#token=secret")
        page.get_by_label("Deciding as").wait_for()
        page.goto(f"{url}/#/{view}")
        page.wait_for_load_state("networkidle")
        page.locator("main:not([aria-busy]) h1").wait_for()

    return visit
