import csv

import pytest

from tests.facts import groups, write_facts

COUNTS = {"Sodium nitrate": 60, "Sodium nitrite": 4, "Ethanol": 50, "Ethanl": 1, "Water": 40}


@pytest.fixture
def table(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "a.nt", compound=COUNTS), fast=True)
    texts = [*COUNTS, "Sodium nitrite", "Sodium nitride", "Drinking water"]
    rows = (f"r{n},{text},2024-01-0{n + 1}" for n, text in enumerate(texts))
    (path := tmp_path / "stock.csv").write_text("\n".join(["id,compound,day", *rows]) + "\n")
    return path


def suggestions(cli, table):
    result = cli("normalize", table, "--suggestions", listing := table.with_name("unsure.csv"))
    with listing.open(encoding="utf-8-sig", newline="") as file:
        return result, {(row["value"], row["suggestion"]): row for row in csv.DictReader(file)}


def answer(table, rows, answers, **dialect):
    with (path := table.with_name("answered.csv")).open("w", newline="") as file:
        writer = csv.DictWriter(file, next(iter(rows.values())), **dialect)
        writer.writeheader()
        writer.writerows(row | {"accept": answers.get(pair, "")} for pair, row in rows.items())
    return path


def test_a_suggestion_is_stored_with_both_synsets_and_is_not_applied(synograph, table):
    (rare,), (common,) = (synograph.lookup(each) for each in ("Sodium nitrite", "Sodium nitrate"))
    ((ours,), (theirs,)) = rare.suggestions, common.suggestions
    assert (ours.synset, theirs.synset) == (common.id, rare.id)
    assert 0 < ours.probability < 0.8
    assert "typo" in ours.reasons
    asked = [(each.value.text, each.other.text) for each in synograph.curation.review("compound")]
    assert ("Sodium nitrite", "Sodium nitrate") in asked
    synograph.curation.separate("Sodium nitrite", "Sodium nitrate", "compound")
    assert synograph.synset(common.id).suggestions == ()


def test_normalize_says_what_it_left_and_what_it_did_not_look_at(cli, table):
    result, rows = suggestions(cli, table)
    assert "Sodium nitride" in result.stdout
    assert f"Left {len(rows)} suggestions to confirm" in result.stderr
    assert "Did not look at 'id', 'day': not in the store." in result.stderr
    assert rows["Sodium nitrite", "Sodium nitrate"]["count"] == "2"


def test_answers_come_back_as_decisions(synograph, cli, table):
    _, rows = suggestions(cli, table)
    answers = {
        ("Sodium nitrite", "Sodium nitrate"): "Yes",
        ("Drinking water", "Water"): "x",
        ("Sodium nitride", "Sodium nitrate"): "no",
    }
    assert (
        "Added 3 decisions"
        in cli("curate", "import", answer(table, rows, answers, delimiter=";")).stdout
    )
    assert frozenset({"Sodium nitrite", "Sodium nitrate"}) in groups(synograph)
    result, left = suggestions(cli, table)
    assert not left.keys() & answers.keys()
    assert "Drinking water" not in result.stdout
    assert "Sodium nitride" in result.stdout


@pytest.mark.parametrize(
    ("said", "message"), [("maybe", "line 2: write yes or no"), ("", "No row")]
)
def test_an_unclear_answer_decides_nothing(synograph, cli, table, said, message):
    _, rows = suggestions(cli, table)
    path = answer(table, rows, dict.fromkeys(rows, said))
    assert message in cli("curate", "import", path, status=1).stderr
    assert synograph.curation.decisions() == []
