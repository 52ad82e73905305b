"""What can be checked without running an example."""

import os
import re

import pytest
from graphql import parse, validate

from scripts.write_references import references
from synograph.api.graphql.schema import EXECUTABLE
from synograph.cli.main import main
from tests.docs.manual import PAGES, ROOT, examples, fenced, read


def links(page):
    for file, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", read(page)):
        yield os.path.normpath((ROOT / page).parent / file if file else ROOT / page), anchor


def unknown_flags(words):
    command = main
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    known = {flag for each in command.params for flag in each.opts + each.secondary_opts}
    return {word for word in words if word.startswith("-")} - known


def test_the_references_are_current():
    stale = [name for name, text in references().items() if read(f"docs/reference/{name}") != text]
    assert stale == [], "Run `make references`."


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_and_flags_exist(page):
    for example in examples(page):
        assert unknown_flags(example.words) == set()


def test_every_query_fits_the_schema():
    queries = fenced("graphql", *PAGES)
    assert queries
    assert [error for query in queries for error in validate(EXECUTABLE, parse(query))] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert (ROOT / target).exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    linked = {os.path.relpath(target, ROOT) for target, _ in links("README.md")}
    assert set(PAGES) - linked == {"README.md"}


def test_every_benchmark_has_its_method_described():
    scripts = [each for each in ROOT.glob("benchmarks/*/*.py") if "__main__" in read(each)]
    methods = read("benchmarks/README.md") + read("benchmarks/mining/public/README.md")
    assert scripts
    assert [each.name for each in scripts if not re.search(rf"[.`]{each.stem}\b", methods)] == []
