import json
import stat

import pytest

from synograph import SynographError
from synograph.build import load
from synograph.core.facts import RDFS_LABEL
from synograph.graph import facts
from synograph.publish.differences import Changes
from tests.facts import ONTOLOGY, contents, groups, texts, write_facts

BEFORE = {"colour": {"Red": 40, "red": 2, "Blue": 30, "Teal": 2}, "side": {"Left": 20, "Right": 9}}
AFTER = {"colour": {"Red": 40, "RED": 3, "Blue": 30, "Green": 4}, "side": BEFORE["side"]}
HISTORY = "MATCH (node:Retired|SynographChange) DELETE node"


@pytest.fixture
def before(tmp_path):
    return write_facts(tmp_path / "before.nt", **BEFORE)


@pytest.fixture
def after(tmp_path):
    return write_facts(tmp_path / "after.nt", **AFTER)


def test_a_replace_gives_the_store_of_a_first_build_and_keeps_ids(synograph, server, before, after):
    synograph.build(after, fast=True)
    server.cypher(HISTORY)
    expected = contents(server)
    server.empty()
    synograph.build(before, fast=True)
    (red,) = synograph.lookup("Red")
    report = synograph.build(after, replace=True)
    assert (report.load.loaded, report.load.duplicate, report.load.removed) == (7, 99, 4)
    assert report.changes == Changes(new=1, gone=1, changed=1)
    assert report.unchanged == [f"{ONTOLOGY}side"]
    assert texts(synograph.synset(red.id)) == ["Red", "RED"]
    server.cypher(HISTORY)
    assert contents(server) == expected


def test_a_replace_that_drops_over_a_fifth_must_be_forced(synograph, server, before, tmp_path):
    synograph.build(before, fast=True)
    whole = contents(server)
    part = write_facts(tmp_path / "part.nt", colour=BEFORE["colour"])
    with pytest.raises(SynographError, match=r"29 of the store's 103.*--force"):
        synograph.build(part, replace=True)
    assert contents(server) == whole
    assert synograph.build(part, replace=True, force=True).withdrawn == [f"{ONTOLOGY}side"]
    assert not server.cypher("MATCH (n) WHERE n.name = 'side' OR n.text = 'Left' RETURN n")


def test_a_bad_last_source_leaves_the_store_untouched(synograph, server, before, after, tmp_path):
    synograph.load(before)
    whole = contents(server)
    (tmp_path / "page.nt").write_text("<html>Not found</html>")
    with pytest.raises(SynographError, match="HTML"):
        synograph.load(after, tmp_path / "page.nt", replace=True)
    assert contents(server) == whole


def test_an_interrupted_replace_is_reported_and_resumed(synograph, cli, before, after, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    synograph.load(before)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(facts, "remove", interrupt)
        synograph.load(after, replace=True)
    assert "was interrupted" in cli("build", "--fast").stderr
    report = synograph.load(after, replace=True)
    assert (report.loaded, report.removed) == (0, 4)
    assert "was interrupted" not in cli("build", "--fast").stderr


def test_removing_undoes_adding_and_synsets_stay_until_the_build(
    synograph, server, before, tmp_path
):
    synograph.load(before)
    expected = contents(server)
    more = write_facts(tmp_path / "more.nt", colour={"Green": 3}, taste={"Sweet": 1})
    synograph.load(more)
    assert synograph.load(more, remove=True).removed == 4
    assert contents(server) == expected

    synograph.build(more, fast=True)
    synograph.load(more, remove=True)
    assert synograph.lookup("Green")
    assert synograph.build().changes == Changes(gone=1)
    report = synograph.load(more, remove=True)
    assert (report.read, report.removed, report.duplicate) == (4, 0, 4)


def test_a_dry_run_shows_what_the_build_then_does(synograph, server, cli, before, after):
    synograph.build(before, fast=True)
    whole, revision = contents(server), synograph.revision()
    shown = cli("build", after, "--replace", "--dry-run").stdout
    assert "  changed Red\n          + RED\n          - red\n" in shown
    assert "  gone    Teal\n" in shown
    rehearsed = json.loads(cli("build", after, "--replace", "--dry-run", "--json").stdout)
    assert (contents(server), synograph.revision()) == (whole, revision)
    real = json.loads(cli("build", after, "--replace", "--json").stdout)
    assert real == rehearsed | {"differences": None}
    assert json.loads(cli("changes", "--json").stdout) == rehearsed["differences"]
    assert shown.startswith(cli("changes").stdout)
    synograph.build()
    assert synograph.changes() == []


def test_a_dry_run_over_the_limit_is_refused(synograph, before, monkeypatch):
    monkeypatch.setattr(load, "MAX_DRY_RUN_FACTS", 100)
    with pytest.raises(SynographError, match="A dry run takes up to 100 facts"):
        synograph.build(before, dry_run=True)


def test_labels_name_iri_values_whenever_they_come_and_go(synograph, tmp_path):
    def write(name, *lines):
        (tmp_path / name).write_text("".join(f"{line} .\n" for line in lines))
        return tmp_path / name

    def names(*sources, **options):
        synograph.build(*sources, properties=["urn:p"], fast=True, **options)
        return set().union(*groups(synograph))

    early = write("early.nt", f'<http://x.org/Q1> <{RDFS_LABEL}> "Rouge"@fr')
    english = write(
        "late.nt",
        *(
            f'<http://x.org/Q{n}> <{RDFS_LABEL}> "{text}"@en'
            for n, text in ((1, "Red"), (2, "Blue"))
        ),
    )
    synograph.load(early)
    values = write("values.nt", *(f"<urn:s> <urn:p> <http://x.org/Q{n}>" for n in (1, 2)))
    assert names(values) == {"Rouge", "Q2"}
    assert names(english) == {"Red", "Blue"}
    assert names(english, remove=True) == {"Rouge", "Q2"}


def test_a_load_accounts_for_every_line(synograph, cli, tmp_path):
    rows = "a,colour,red\na,colour,red\na,size,small\nb,colour\nb,colour,blue\n"
    rejects = tmp_path / "rejects.tsv"
    result = cli("load", "-", "--skip", "size", "--rejects", rejects, "--json", input=rows)
    counts = {"read": 5, "loaded": 2, "duplicate": 1, "filtered": 1, "rejected": 1, "removed": 0}
    source = {"name": "standard input", "new": 2, "changed": 0, "gone": 0}
    assert json.loads(result.stdout) == counts | {"rejects": str(rejects), "sources": [source]}
    assert stat.S_IMODE(rejects.stat().st_mode) == 0o600
    assert rejects.read_text().splitlines()[1].startswith("standard input\t4\tThe row lacks")
