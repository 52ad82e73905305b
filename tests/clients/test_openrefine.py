"""OpenRefine's own page adds the service, reconciles a column and searches for a match."""

import hashlib

import httpx
import pytest
from playwright.sync_api import expect

from tests.clients.programs import free_port, installed, running
from tests.curation.page.conftest import serving

pytestmark = pytest.mark.clients

TABLE = "code,surface\nA,ASPHALT\nB,grass\nC,no such thing\n"


@pytest.fixture
def project(tmp_path):
    """The address of a new project, in a new OpenRefine."""
    port = free_port()
    command = [installed("openrefine"), "-p", port, "-d", tmp_path, "-m", "512M"]
    with running([*command, "-x", "refine.headless=true"], port) as client:
        token = client.get("/command/core/get-csrf-token").json()["token"]
        made = client.post(
            "/command/core/create-project-from-upload",
            params={"csrf_token": token},
            data={"project-name": "airfields", "format": "text/line-based/*sv"},
            files={"project-file": ("airfields.csv", TABLE)},
        )
        yield str(client.base_url.join(made.headers["location"]))


@pytest.mark.parametrize("private", [False, True])
def test_a_column_is_reconciled(example, project, page, private):
    # Its page would ask other hosts for updates and for Wikidata's service.
    page.route(lambda url: not url.startswith("http://127.0.0.1:"), lambda route: route.abort())
    with serving(example, reconcile=True, private=private) as url:
        key = f"/key/{hashlib.sha256(b'secret').hexdigest()}" if private else ""
        page.goto(project)
        page.locator("th[title=surface] .column-header-menu").click()
        for item in ("Reconcile", "Start reconciling"):
            page.locator(".menu-item", has_text=item).first.click()
        page.locator("[bind=addStandardServiceButton]").click()
        page.locator(".input-container input").fill(f"{url}/reconcile{key}")
        page.locator("[bind=addButton]").click()
        page.locator("input[typeName=runwaySurface]").check()
        page.locator("[bind=reconcileButton]").click()

        matches = page.locator(".data-table-cell-content > a[target=_blank]")
        expect(matches).to_have_text(["Asphalt", "Grass"])
        matches.first.hover()
        expect(page.frame_locator("iframe").first.locator("body")).to_contain_text("runwaySurface")
        page.mouse.move(0, 0)

        page.get_by_text("Search for match").click()
        page.locator(".dialog-frame [bind=input]").fill("")
        page.keyboard.type("concr")
        page.locator(".fbs-item-name", has_text="Concrete").first.click()
        expect(matches).to_have_text(["Asphalt", "Grass", "Concrete"])

        if private:
            assert httpx.get(f"{url}/reconcile/key/wrong", trust_env=False).status_code == 401
        page.close()
