import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.facts import write_facts

SURFACES = {
    "Asphalt": 12,
    "asphalt": 3,
    "Asphalts": 1,
    "Tarmac": 6,
    "tarmac": 2,
    "Grass": 8,
    "Grass field": 2,
    "Grass/Clay": 2,
    "Grey": 4,
    "Gray": 2,
    "Grey sand": 2,
    "Paved": 5,
    "Unpaved": 4,
    "zzz": 1,
}


@pytest.fixture
def surfaces(tmp_path):
    return write_facts(tmp_path / "surfaces.nt", surface=SURFACES)


@pytest.fixture
def curation(synograph, surfaces):
    """Of a store that holds the built surfaces."""
    synograph.build(surfaces, all_properties=True, fast=True)
    return synograph.curation.signed("tester")


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Chromium is not on the PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(chromium):
    with chromium.new_context(viewport={"width": 1280, "height": 900}) as context:
        yield context.new_page()
