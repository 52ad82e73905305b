import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph import SynographError
from synograph.curation.jsonl import read_decisions, write_decisions
from tests.curation.cases import decision
from tests.facts import groups


def exported(*decisions):
    file = io.StringIO()
    write_decisions(decisions, file)
    return file.getvalue()


@given(st.lists(st.text(), min_size=2, max_size=2, unique=True))
def test_any_values_survive_the_file(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    written = decision("join", *texts)
    path.write_text(exported(written), encoding="utf-8-sig", newline="\r\n")
    (read,) = read_decisions(path)
    assert (read.id, read.values) == (written.id, written.values)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"kind": "merge"}, "kind: Input should be 'join'"),
        ({"values": [{"text": "a"}]}, "A join decision has 2 `values`, not 1"),
        ({"time": "yesterday"}, "time"),
        ({"lable": "x"}, "lable"),
    ],
)
def test_a_bad_line_is_named(tmp_path, change, message):
    line = exported(decision("join", "a", "b"))
    (tmp_path / "d.jsonl").write_text(f"{line}\n{json.dumps(json.loads(line) | change)}")
    with pytest.raises(SynographError, match=f"line 3: {message}"):
        list(read_decisions(tmp_path / "d.jsonl"))


def test_an_export_makes_another_store_the_same(cli, curation, synograph, server, surfaces):
    file = surfaces.with_name("decisions.jsonl")
    cli("curate", "join", "Tarmac", "Asphalt", "--property", "surface", "--author", "tester")
    assert (
        "\nPitch  (surface"
        in cli("curate", "label", "Tarmac", "Pitch", "--property=surface").stdout
    )
    cli("curate", "reject-simile", "love", "thorny", "table")
    cli("curate", "export", "-o", file)
    decisions, expected = curation.decisions(), groups(synograph)

    server.empty()
    assert "2 will take full effect" in cli("curate", "import", file).stdout
    synograph.build(surfaces, all_properties=True, fast=True)
    assert (curation.decisions(), groups(synograph)) == (decisions, expected)
    assert cli("curate", "export").stdout == file.read_text()
    listing = " ".join(cli("curate", "list").stdout.split())
    assert 'tester surface join "Tarmac" and "Asphalt"' in listing


def test_an_import_is_whole_or_refused_and_can_replace(curation, synograph, tmp_path):
    curation.ignore("zzz", "surface")
    join = curation.join("Tarmac", "Asphalt", "surface").decision
    (tmp_path / "d.jsonl").write_text(exported(*curation.decisions()))
    for each in curation.decisions():
        curation.undo(each.id)
    separation = curation.separate("Tarmac", "Asphalt", "surface").decision
    with pytest.raises(SynographError, match=separation.id):
        curation.import_file(tmp_path / "d.jsonl")
    assert curation.decisions() == [separation]
    report = curation.import_file(tmp_path / "d.jsonl", replace=True)
    assert (report.added, report.undone, report.waiting) == (2, 1, 0)
    assert curation.decisions()[-1] == join
    assert synograph.lookup("Tarmac") == synograph.lookup("Asphalt")
    assert curation.import_file(tmp_path / "d.jsonl").unchanged == 2
