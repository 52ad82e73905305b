"""Each page's commands, in its order, on small files under the names that it uses."""

from pathlib import Path

import pytest
from xopen import xopen

from synograph.cli.main import main
from tests.conftest import EXAMPLE
from tests.docs.manual import PAGES, examples, fenced
from tests.similes.small_models import use_small_models
from tests.training.texts import PHRASES, TINY, conllu

FACTS = Path(EXAMPLE).read_text(encoding="utf-8")
NEW_FACT = '<urn:strip> <http://dbpedia.org/ontology/runwaySurface> "Coral"@en .\n'
FILES = {
    **dict.fromkeys(["facts.nt", "facts.nt.bz2", "release/facts.nt"], FACTS),
    **dict.fromkeys(["added.nt.gz", "removed.nt.gz", "labels.ttl.bz2"], NEW_FACT),
    **{f"000001.{kind}.nt.gz": NEW_FACT for kind in ("clear", "removed", "added", "reinserted")},
    "latest-truthy.nt.gz": '<urn:q> <http://www.wikidata.org/prop/direct/P21> "female"@en .\n',
    "facts.csv": "item,field,text\nstrip,surface,Coral\n",
    "airports.csv": "code,surface,country\nXA,Coral,Fiji\n",
    "airfields.csv": "code,runwaySurface\nXA,asphlat\n",
    "categories.txt": "runwaySurface\nAsphalt\nGrass strip\nWater\n",
    "synonyms.txt": "tarmac, asphalt\n",
    "reviews.txt": "The runway is asphalt.\n",
    "book.txt": conllu(*PHRASES),
}
# These run until they are stopped, or stop the shared server, or need a cluster.
# They have tests of their own.
NOT_RUN = (["serve"], ["demo"], ["db", "stop"], ["build", "dump.nt.bz2", "--scheduler"])
# The benchmarks need outside data and hours. tests/user_graph runs the page on Neo4j.
NOT_RUN_PAGES = ("docs/benchmarks.md", "docs/neo4j.md")
RUN_PAGES = [page for page in PAGES if examples(page) and page not in NOT_RUN_PAGES]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("release").mkdir()
    for name, text in FILES.items():
        with xopen(name, "wt", encoding="utf-8", threads=0) as file:
            file.write(text)


def unknown_flags(words):
    command = main
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    known = {flag for each in command.params for flag in each.opts + each.secondary_opts}
    return {word for word in words if word.startswith("-")} - known


def made_small(words):
    if words[0] == "train":
        return [*words, "--model", TINY, "--max-steps", 1]  # the later --model counts
    if words[:2] == ["db", "restore"]:
        return [*words[:3], "--force"]  # into the shared store
    return words


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_and_flags_exist(page):
    for example in examples(page):
        assert unknown_flags(example.words) == set()


@pytest.mark.parametrize("page", RUN_PAGES)
def test_the_commands_succeed(page, folder, synograph, cli, monkeypatch):
    if page in ("docs/similes.md", "docs/training.md"):
        use_small_models(monkeypatch)
    if page != "README.md":
        synograph.build(EXAMPLE, properties=["runwaySurface"], fast=True)
    for words, shown in examples(page):
        if not any(words[: len(start)] == start for start in NOT_RUN):
            printed = cli(*made_small(words)).stdout
            if page == "README.md" and shown:
                assert printed.split() == " ".join(shown).split()


def test_the_python_example_runs(folder, synograph, server, capsys):
    for program in fenced("python", *PAGES):
        exec(program.replace('"my-store"', repr(str(server.store))), {})
    assert "Asphalt ['Asphalt', 'asphalt'" in capsys.readouterr().out
