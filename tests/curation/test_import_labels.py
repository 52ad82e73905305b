"""Labels edited in an exported table, imported as decisions."""

import csv

import pytest

from synograph import SynographError
from tests.curation.conftest import SURFACES
from tests.facts import contents, texts, write_facts

AWKWARD = {"-5": 2, "=cmd": 1, "007": 1, "Paved ": 1, "沥青": 2, 'a,"b"\nc': 1}


@pytest.fixture
def surfaces(tmp_path):
    return write_facts(tmp_path / "surfaces.nt", surface=SURFACES | AWKWARD)


@pytest.fixture(params=["this export", "an export of 0.2"])
def edited(curation, cli, tmp_path, request):
    """Writes the export again with other labels for some values, and perhaps other values."""
    curation.signed("another").label("Grey", "Ash", "surface")
    cli("export", "csv", "-o", tmp_path / "export.csv")
    with (tmp_path / "export.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows if "0.2" in request.param else ():
        del row["exported_label"]

    def edited(labels, values=None, encoding="utf-8-sig", delimiter=","):
        path = tmp_path / "edited.csv"
        with path.open("w", encoding=encoding, newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            for row in rows:
                value = row["value"]
                label = labels.get(value, row["label"])
                writer.writerow(row | {"label": label, "value": (values or {}).get(value, value)})
        return path

    return edited


def labels(synograph):
    return {text: synset.label for synset in synograph.synsets() for text in texts(synset)}


def test_each_value_gets_the_label_on_its_row(edited, cli, curation, synograph):
    for saved in ({}, {"delimiter": ";"}, {"delimiter": "\t", "encoding": "utf-16"}):
        assert curation.import_file(edited({}, {"007": "7"}, **saved)).added == 0
    before = labels(synograph)
    edits = {
        **dict.fromkeys(["Tarmac", "tarmac", "沥青"], "Asphalt"),  # into another synset
        "Asphalts": "Plural",  # out of its own
        "Unpaved": "Natural",  # two that were apart, under a new name
        "zzz": "Natural",
        "'-5": "'-6",
    }
    file = edited(edits)
    assert 'eject "Asphalts" from the synset of "Asphalt"' in cli("curate", "import", file).stdout
    del edits["'-5"]
    assert labels(synograph) == before | edits | {"-5": "-6"}
    assert len(list(synograph.synsets())) == len(set(labels(synograph).values()))
    assert curation.import_file(file).added == 0
    synograph.build(again=True)
    assert labels(synograph) == before | edits | {"-5": "-6"}


def test_the_commonest_value_can_leave_its_label_behind(edited, curation, synograph):
    before = labels(synograph)
    curation.import_file(edited({"Tarmac": "Asphalt"}))
    assert labels(synograph) == before | {"Tarmac": "Asphalt"}


def test_what_is_unclear_is_refused_whole(edited, curation, synograph, server):
    approval = curation.approve("Asphalt", "surface").decision
    curation.join("Unpaved", "Grass", "surface")
    before = contents(server)
    for edits, values, message in [
        ({"Unpaved": "Dirt"}, {}, '"Unpaved" is not in that synset now'),
        ({"007": "7"}, {"007": "7"}, 'no value "7"'),
        ({"zzz": ""}, {}, r"line \d+: A label has from 1"),
        ({"Paved": "Sealed"}, {}, 'gives "Paved" another label'),
        ({"asphalt": "Other"}, {}, approval.id),
    ]:
        with pytest.raises(SynographError, match=message):
            curation.import_file(edited({"'=cmd": "Fine"} | edits, values))
    assert contents(server) == before
    report = curation.import_file(edited({"asphalt": "Other"}), replace=True)
    assert (report.undone, labels(synograph)["asphalt"]) == (1, "Other")


def test_an_old_sheet_changes_only_what_was_edited(edited, cli, curation, synograph):
    colleague = curation.signed("another")
    colleague.label("Asphalt", "Blacktop", "surface")
    colleague.label("Grey", "Slate", "surface")
    colleague.join("Unpaved", "Grass", "surface")
    colleague.eject("tarmac", "surface")
    before = labels(synograph)
    # Asphalt is the synset that the sheet calls so.
    file = edited({"zzz": "Junk", "沥青": "Asphalt", "Asphalts": "Plural"})
    assert "with an earlier label" in cli("curate", "import", file, "--replace").stdout
    assert labels(synograph) == before | {"zzz": "Junk", "沥青": "Blacktop", "Asphalts": "Plural"}
    assert curation.import_file(file).added == 0


def test_a_label_that_both_have_changed_is_refused(edited, curation, synograph):
    theirs = curation.signed("another").label("Tarmac", "Macadam", "surface").decision
    file = edited(dict.fromkeys(["Tarmac", "tarmac"], "Tar"))
    with pytest.raises(SynographError, match=rf'line \d+: .*"Tar".*{theirs.id}.*--replace'):
        curation.import_file(file)
    assert curation.import_file(edited(dict.fromkeys(["Tarmac", "tarmac"], "Macadam"))).added == 0
    curation.import_file(edited(dict.fromkeys(["Tarmac", "tarmac"], "Tar")), replace=True)
    assert labels(synograph)["tarmac"] == "Tar"
