import re

import click
import pytest
from graphql import parse, validate

from synograph.api.graphql.schema import EXECUTABLE
from synograph.cli.main import main
from tests.cli.commands import all_commands
from tests.docs.manual import PAGES, ROOT, fenced, read

MANUAL = "".join(map(read, PAGES))


def own_flags(command):
    """Without the settings, which every command takes."""
    shared = set() if command is main else {flag for each in main.params for flag in each.opts}
    options = (each for each in command.params if isinstance(each, click.Option))
    return [each for each in options if each.expose_value or shared.isdisjoint(each.opts)]


def test_every_command_is_documented():
    names = (path.removeprefix("synograph ") for path, _ in all_commands())
    missing = [name for name in names if not re.search(rf"(`|synograph ){name}(?![\w-])", MANUAL)]
    assert missing == []


def test_every_flag_is_documented():
    missing = [
        f"{path} {option.opts[-1]}"
        for path, command in all_commands()
        for option in own_flags(command)
        if not any(map(is_mentioned, option.opts + option.secondary_opts))
    ]
    assert missing == []


def is_mentioned(flag):
    setting = flag.lstrip("-").replace("-", "_")
    return re.search(rf"(?<![\w-]){flag}(?![\w-])|`{setting}`", MANUAL)


def test_every_query_fits_the_schema():
    queries = fenced("graphql", *PAGES)
    assert queries
    assert [error for query in queries for error in validate(EXECUTABLE, parse(query))] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", read(page)):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
