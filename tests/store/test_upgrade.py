import gzip
import json
from pathlib import Path

import pytest

from synograph import SynographError
from synograph.graph.store_node import FORMAT
from synograph.similes.records import Answer, Probe
from synograph.similes.store import add_answers
from tests.facts import contents, write_facts
from tests.similes.small_models import MODELS, question
from tests.store.conftest import FROZEN


def format_of(server):
    return server.cypher("MATCH (store:Store) RETURN store.format")[0][0]


def format_of_backup(file):
    with gzip.open(file) as lines:
        return json.loads(next(lines))["format"]


def test_reads_leave_format_2_as_it_is_and_a_write_upgrades_it(old_store, server, tmp_path):
    with old_store(2) as old:
        whole = contents(server)
        old.db.start()
        assert old.lookup("loam")[0].label == old.resolve(["CLAY"], "ground")[0].synset.label
        more = write_facts(tmp_path / "more.nt", surface={"Sand": 2})
        assert old.build(more, dry_run=True).changes.new == 1
        old.db.backup(tmp_path / "backup")
        assert format_of_backup(tmp_path / "backup") == 2
        assert contents(server) == whole

        old.curation.label("Clay", "Red clay", "surface")
        assert format_of(server) == FORMAT
        (saved,) = (tmp_path / "store" / "backups").glob("format-2-*")
        old.db.restore(saved, force=True)
        assert old.lookup("loam")[0].label == "Clay"


def test_format_1_is_read_only_after_an_upgrade_which_keeps_all(old_store, synograph, server):
    synograph.db.restore(FROZEN / "backup-format-1.jsonl")
    converted = contents(server)
    with old_store(1) as old:
        with pytest.raises(SynographError, match="db upgrade"):
            old.lookup("Dark Blue")
        assert old.db.start().running
        assert format_of(server) == 1
        report = old.db.upgrade()
        assert (report.before, report.after) == (1, FORMAT)
        assert format_of_backup(Path(report.backup)) == 1
        assert old.lookup("dark blue")[0].label == "Navy"
        assert contents(server) == converted
        assert old.db.upgrade().backup is None


def test_the_chinese_vehicles_of_version_0_1_still_answer(synograph, server):
    probe = Probe(question("generate", "妈妈", "温柔"), MODELS["zh"], recipe="f4c9eb5b2efaa761")
    answer = Answer("水", 0.5, 5.0, False, "妈妈像水一样温柔。")
    add_answers(synograph.workspace.database(), {probe: [answer]})
    server.cypher("MATCH (store:Store) SET store.format = 2")
    synograph.db.upgrade()
    assert [each.vehicle for each in synograph.similes.stored()] == ["水"]
    assert [each.vehicle for each in synograph.similes.generate("妈妈", "温柔")] == ["水"]


def test_the_tables_of_format_2_keep_their_entities(old_store, server, tmp_path):
    """A poll without ids that was counted twice, airports, and two tables that shared numbers."""
    tables = {
        "poll": "ride,time\nbus,late\nbus,late\ncar,early\n",
        "airports": "code,size\nAMS,large\nGRQ,small\n",
        "jan": "id,payment\n1,card\n2,cash\n",
        "feb": "id,payment\n1,card\n2,card\n",
    }
    rides = [{"ride": "bus", "time": "late"}] * 2 + [{"ride": "car", "time": "early"}]
    rows = {
        **{
            f"poll-{digest}#{n}": row.items()
            for digest in ("3fa1c2d4", "77aa00bb")
            for n, row in enumerate(rides, 1)
        },
        "AMS": [("size", "large")],
        "GRQ": [("size", "small")],
        "1": [("payment", "card")],
        "2": [("payment", "card"), ("payment", "cash")],
    }
    lines = [
        {"kind": "Synograph backup", "format": 2},
        *(["facts", [iri, [[*cell, False, "", ""] for cell in row]]] for iri, row in rows.items()),
        ["end", len(rows)],
    ]
    (tmp_path / "backup").write_text("".join(json.dumps(line) + "\n" for line in lines))

    def load(name, **options):
        (tmp_path / f"{name}.csv").write_text(tables[name])
        report = old.load(tmp_path / f"{name}.csv", wide=True, **options)
        return report.loaded, report.removed

    with old_store(2, tmp_path / "backup") as old:
        assert [load(name) for name in tables] == [(0, 0), (0, 0), (0, 0), (2, 1)]
        assert load("poll", replace=True) == (0, 6)
        listed = {each.name: (each.entities, each.facts) for each in old.sources()}
    assert listed == {"poll": (3, 6), "airports": (2, 2), "jan": (2, 2), "feb": (2, 2)}
    entities = {iri for (iri,) in server.cypher("MATCH (entity:Entity) RETURN entity.iri")}
    assert entities == {iri for iri in rows if "77aa" not in iri} | {"feb#1", "feb#2"}
