import gzip
import json
import stat
import time
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from synograph import Synograph, SynographError
from synograph.api.app import create_app
from synograph.api.backend import Backend
from synograph.api.http.revisions import FRESH_SECONDS
from synograph.graph import backup
from synograph.graph.backup import BackupReport
from synograph.similes.tunings import find_tuning
from synograph.store import restore
from tests.facts import contents, texts, write_facts
from tests.similes.small_models import MODELS

# Users keep such files, so those of a release are never written anew.
FROZEN = {n: Path(__file__).with_name(f"backup-format-{n}.jsonl") for n in (1, 2, 3)}
GRASS, CLAY = "396305d07d9f8813", "d87a8474f0befdc1"
AWKWARD = r"""
_:a <urn:p> _:b .
<urn:s> <urn:p> "1937-0-0"^^<http://www.w3.org/2001/XMLSchema#date> .
<urn:s> <urn:p> "\"two\"\r\nlines\u2028\u0000" .
<urn:s> <urn:p> <urn:s> .
<urn:s> <http://www.w3.org/2000/01/rdf-schema#label> "红"@zh-Hans .
"""


@pytest.fixture
def saved(synograph, tmp_path):
    """A backup of a store with a retired id, and with a member whose facts have gone."""
    (tmp_path / "awkward.nt").write_text(AWKWARD, encoding="utf-8")
    colours = write_facts(tmp_path / "a.nt", colour={"Red": 20, "red": 2, "Teal": 2, "Tan": 1})
    synograph.build(colours, tmp_path / "awkward.nt", fast=True)
    synograph.build(write_facts(tmp_path / "b.nt", colour={"Teal": 2}), remove=True)
    synograph.load(write_facts(tmp_path / "c.nt", colour={"Tan": 1}), remove=True)
    assert synograph.db.backup(tmp_path / "backup") == BackupReport(facts=27, synsets=2)
    return tmp_path / "backup"


def test_a_restored_store_is_the_same_and_needs_no_mining(synograph, server, cli, saved):
    synograph.build()
    saved.chmod(0o644)
    synograph.db.backup(saved)
    assert stat.S_IMODE(saved.stat().st_mode) == 0o600
    whole = contents(server)
    server.empty()
    restored = cli("db", "restore", "-", input=saved.read_bytes()).stdout
    assert restored == "Restored 27 facts, 1 synset, 0 decisions, 0 similes, 0 answers.\n"
    assert contents(server) == whole
    assert synograph.build().mined == []


def test_only_force_replaces_a_store_and_leaves_nothing_of_it(synograph, server, saved, tmp_path):
    whole = contents(server)
    more = write_facts(tmp_path / "more.nt", colour={"RED": 3}, side={"Left": 20, "left": 1})
    synograph.build(more, all_properties=True)
    later, revision = contents(server), synograph.revision()
    with pytest.raises(SynographError, match=r"not empty.*--force"):
        synograph.db.restore(saved)
    assert contents(server) == later
    synograph.db.restore(saved, force=True)
    assert contents(server) == whole
    assert synograph.revision() > revision


@pytest.mark.parametrize("at_once", [1000, 0])
def test_a_restore_that_fails_leaves_the_store_as_it_was(
    synograph, server, saved, monkeypatch, at_once
):
    monkeypatch.setattr(restore, "MAX_CHANGES_AT_ONCE", at_once)
    *rows, end = FROZEN[2].read_text().splitlines()
    twice = next(row for row in rows if row.startswith('["decisions"'))
    saved.write_text("\n".join([*rows, twice, json.dumps(["end", json.loads(end)[1] + 1])]))
    whole = contents(server)
    with pytest.raises(SynographError, match="already exists"):
        synograph.db.restore(saved, force=True)
    assert contents(server) == whole
    assert not list(server.store.glob("backups/before-*"))


def test_the_next_command_undoes_a_restore_that_was_killed(synograph, server, saved, monkeypatch):
    def kill(*arguments):
        raise SystemExit

    for _ in ("a store with data", "an empty one"):
        whole = contents(server)
        with monkeypatch.context() as patch, pytest.raises(SystemExit):
            patch.setattr(restore, "MAX_CHANGES_AT_ONCE", 0)
            patch.setattr(backup, "raise_revisions", kill)
            synograph.db.restore(FROZEN[1], force=True)
        assert contents(server) != whole
        with Synograph(server.store) as reader:
            assert reader.lookup("crimson") == []
        assert contents(server) == whole
        server.empty()


def test_a_running_api_does_not_answer_from_half_a_restore(synograph, server, saved, monkeypatch):
    def ask():
        answer = api.post("/graphql", json={"query": '{ synsets(text: "red") { label } }'})
        return answer.status_code, answer.json().get("data")

    def erase_and_ask(database):
        erase(database)
        answers.append(ask())

    erase, answers = backup.erase_all_but_facts, []
    monkeypatch.setattr(restore, "MAX_CHANGES_AT_ONCE", 0)
    monkeypatch.setattr(backup, "erase_all_but_facts", erase_and_ask)
    with Backend(server.store) as served, TestClient(create_app(served), "http://127.0.0.1") as api:
        answers.append(ask())
        synograph.db.restore(saved, force=True)
        time.sleep(FRESH_SECONDS)
        answers.append(ask())
    red = 200, {"synsets": [{"label": "Red"}]}
    assert answers == [red, (503, None), red]


def test_a_bad_backup_is_named_and_changes_nothing(synograph, server, saved, tmp_path):
    whole = contents(server)
    header, *rows = gzip.decompress(saved.read_bytes()).splitlines(keepends=True)
    newer = json.dumps(json.loads(header) | {"format": 99}).encode()
    for content, cause in (
        (saved.read_bytes()[:-5], "truncated or damaged"),
        (b"".join([header, *rows[:-1]]), "truncated or damaged"),
        (b"".join([header, *rows[1:]]), "damaged"),
        (b"".join([header, b'["facts", 3]\n', *rows[1:]]), "damaged"),
        (newer, "format 99.*Upgrade"),
        (AWKWARD.encode(), "not a Synograph backup"),
        (b"", "not a Synograph backup"),
    ):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(SynographError, match=cause):
            synograph.db.restore(tmp_path / "bad", force=True)
    assert contents(server) == whole


def test_a_backup_replaces_no_other_file(synograph, tmp_path):
    dump = write_facts(tmp_path / "a.nt", colour={"Red": 1})
    with pytest.raises(SynographError, match="is not a backup"):
        synograph.db.backup(dump)
    assert synograph.load(dump).loaded == 1


def tunings(server):
    return server.cypher("MATCH (store:Store) RETURN store.tunings")[0][0]


def test_a_backup_of_format_1_is_restored_whole(synograph, server, tmp_path):
    report = synograph.db.restore(FROZEN[1])
    assert report == BackupReport(facts=9, synsets=2, decisions=2, similes=2)
    assert find_tuning(tunings(server), MODELS["en"], "en", "generate").model == MODELS["en"]
    similes = server.cypher("MATCH (a)-[e:LIKE]->(b) RETURN a.text, e.attribute, b.text")
    assert sorted(map(tuple, similes)) == [("lake", "cold", "snow"), ("lake", "cold", "winter")]

    whole, tuned = contents(server), tunings(server)
    assert synograph.db.backup(tmp_path / "again") == report
    synograph.db.restore(tmp_path / "again", force=True)
    assert (contents(server), tunings(server)) == (whole, tuned)

    retired = "674dcdc7eb23ce79"
    for _ in ("as restored", "as mined again"):
        red = synograph.synset(retired)
        assert (red.id, texts(red)) == ("1bc885fb13995c83", ["Red", "Crimson", "red"])
        assert synograph.lookup("dark blue")[0].label == "Navy"
        synograph.build(again=True)
    join, _ = synograph.curation.decisions()
    synograph.curation.undo(join.id)
    assert texts(synograph.synset(retired)) == ["Crimson"]


def test_a_backup_of_format_2_is_restored_whole(synograph):
    """With advice, a pool and parts."""
    report = synograph.db.restore(FROZEN[2])
    assert report == BackupReport(facts=9, synsets=3, decisions=2, answers=1)
    # Mined again, its one answer counts as a first one, which awaits confirmation.
    for advised, suggested in ((["Sward"], []), ([], ["Sward"])):
        grass, clay, both = map(synograph.synset, [GRASS, CLAY, "58a2ad1d91582f18"])
        assert (texts(grass), texts(clay)) == (["Grass", *advised], ["Clay", "Loam", "clay"])
        assert [each.label for each in grass.suggestions if each.probability >= 0.5] == suggested
        assert both.parts == (GRASS, CLAY)
        assert synograph.lookup("loam", "ground") == [clay]
        synograph.build(again=True)


def test_a_backup_of_format_3_is_restored_whole(synograph, server, tmp_path):
    """With sources, a lexicon, models, untrimmed and the last build's changes."""
    synograph.db.restore(FROZEN[3])
    whole = contents(server)
    synograph.db.backup(tmp_path / "again")
    synograph.db.restore(tmp_path / "again", force=True)
    assert contents(server) == whole

    listed = {each.name: each.facts for each in synograph.sources()}
    assert listed == {"airports": 2, "courts": 10, "runways": 1}
    assert ["Grass", "Lawn"] in [each.added for each in synograph.changes()]
    assert server.cypher("MATCH (value:Value {untrimmed: ['Grass ']}) RETURN value")
    assert server.cypher("MATCH (store:Store) WHERE store.options CONTAINS 'bert_unc' RETURN 1")
    for _ in ("as restored", "as mined again"):
        assert texts(synograph.resolve(["sward"], "surface")[0].synset) == ["Grass", "Lawn"]
        assert synograph.lookup("clay")[0].label == "Red clay"
        synograph.build(again=True)
    assert synograph.remove_source("airports") == 1
