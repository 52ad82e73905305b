"""Each page's examples, in its order, on small files under the names that it uses."""

import doctest
import json
import re
import subprocess
from pathlib import Path

import pytest
from starlette.testclient import TestClient
from xopen import xopen

from synograph.api.app import create_app
from synograph.api.limits import ApiSettings
from tests.conftest import EXAMPLE
from tests.docs.manual import PAGES, blocks, commands, read
from tests.similes.small_models import use_small_models
from tests.training.texts import PHRASES, TINY, conllu

NEW_FACT = '<urn:strip> <http://dbpedia.org/ontology/runwaySurface> "Coral"@en .\n'
FILES = {
    **dict.fromkeys(["example.nt", "synograph/example.nt", "release/facts.nt"], read(EXAMPLE)),
    **dict.fromkeys(["signups.csv", "docs/signups.csv"], read("docs/signups.csv")),
    **dict.fromkeys(["added.nt.gz", "removed.nt.gz"], NEW_FACT),
    **{f"000001.{kind}.nt.gz": NEW_FACT for kind in ("clear", "removed", "added", "reinserted")},
    "latest-truthy.nt.gz": '<urn:q> <http://www.wikidata.org/prop/direct/P21> "female"@en .\n',
    "facts.csv": "item,field,text\nstrip,surface,Coral\n",
    "airports.csv": "code,surface,country\nXA,Coral,Fiji\n",
    "airfields.csv": "code,runwaySurface\nXA,asphlat\n",
    "synonyms.txt": "tarmac, asphalt\n",
    "reviews.txt": "The runway is asphalt.\n",
    "book.txt": conllu(*PHRASES),
}
# These run until they are stopped, or stop the shared server, or need a cluster.
# They have tests of their own.
NOT_RUN = (["serve"], ["db", "stop"], ["build", "dump.nt.bz2", "--scheduler"])
# The references show each command alone. tests/user_graph runs the page on Neo4j.
NOT_RUN_PAGES = ("docs/reference/", "docs/neo4j.md")
RUN_PAGES = [
    page
    for page in PAGES
    if any(each.language == "pycon" or (each.language and commands(each)) for each in blocks(page))
    and not page.startswith(NOT_RUN_PAGES)
]
# These begin with an empty store, as their readers do. The others assume a built one.
INTRODUCTIONS = ("README.md", "docs/tutorial.md", "docs/guides/")
WITH_SMALL_MODELS = ("docs/guides/writer.md", "docs/training.md")

PROGRESS = re.compile(r"^.*(\.\.\.|: \d+%)\n", re.MULTILINE)  # a terminal shows bars instead
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.fixture
def folder(tmp_path, monkeypatch, server):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SYNOGRAPH_STORE", str(server.store))
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        with xopen(name, "wt", encoding="utf-8", threads=0) as file:
            file.write(text)


def made_small(words):
    if words[0] == "train":
        return [*words, "--model", TINY, "--max-steps", 1]  # the later --model counts
    if words[:2] == ["db", "restore"]:
        return [*words[:3], "--force"]  # into the shared store
    return words


class Reader:
    """Follows a page, and notes each output that differs from what it shows."""

    def __init__(self, page, synograph, cli):
        self.page, self.synograph, self.cli = page, synograph, cli
        self.surprises, self.variables, self.query = [], {}, None

    def follow(self, block):
        if block.language == "csv":
            Path(block.title).write_text(block.text, encoding="utf-8")
        elif block.language == "pycon":
            self.interpret(block.text)
        elif block.language == "graphql":
            self.query = block.text
        elif block.title == "data":
            self.ask(json.loads(block.text))
        else:
            for (program, *words), shown in commands(block):
                self.run(program, words, shown)

    def run(self, program, words, shown):
        if any(words[: len(start)] == start for start in NOT_RUN):
            return
        if program == "synograph":
            printed = PROGRESS.sub("", self.cli(*made_small(words)).output).strip()
        else:
            printed = subprocess.check_output([program, *words], text=True)
        if shown and self.page in WITH_SMALL_MODELS:  # whose answers differ, but not their headings
            shown = shown.partition("\n")[0] + " ..."
        if shown and not doctest.OutputChecker().check_output(shown, printed, FLAGS):
            self.surprises.append(f"$ {program} {' '.join(words)}\n{printed}")

    def interpret(self, text):
        test = doctest.DocTestParser().get_doctest(text, self.variables, self.page, None, 0)
        runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
        runner.run(test, out=self.surprises.append, clear_globs=False)
        self.variables = test.globs

    def ask(self, shown):
        app = create_app(self.synograph, ApiSettings())
        with TestClient(app, base_url="http://127.0.0.1") as client:
            answer = client.post("/graphql", json={"query": self.query}).json()
        if answer != {"data": shown}:
            self.surprises.append(self.query + json.dumps(answer))


@pytest.mark.parametrize("page", RUN_PAGES)
def test_the_examples_do_what_the_page_shows(page, folder, synograph, cli, monkeypatch):
    if page in WITH_SMALL_MODELS:
        use_small_models(monkeypatch)
    if not page.startswith(INTRODUCTIONS):
        synograph.build(EXAMPLE, properties=["runwaySurface"], fast=True)
    reader = Reader(page, synograph, cli)
    for block in blocks(page):
        reader.follow(block)
    if reader.surprises:
        pytest.fail("\n\n".join(["It now prints:", *reader.surprises]), pytrace=False)
