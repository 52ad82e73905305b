import csv
from pathlib import Path

import pytest

from synograph.core.errors import InputError
from synograph.core.properties import PropertyName
from synograph.normalize.categories.lists import read_categories
from tests.advice.stand_in import completion, knowing, stand_in
from tests.facts import write_facts
from tests.ingest.saving import as_workbook

COUNTRY, SURFACE = PropertyName("country", "country"), PropertyName("urn:surface", "runwaySurface")
ANSWERS = {"Canada": 9, "canada ": 4, "USA": 6, "usa": 2, "Peru": 5, "PQ7": 3, "Niger": 2, "n/a": 2}


def read(tmp_path, content, *chosen):
    path = tmp_path / "categories"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_categories(path, [COUNTRY, SURFACE], chosen)


@pytest.mark.parametrize(
    "content",
    [
        "Peru\nKorea, South\nChad\n",
        '\ufeffCategory\r\nPeru \r\n\r\n"Korea, South"\r\nChad\r\nPeru\r\n',
        "Country\nPeru\nKorea, South\nChad",
        "Codes of 2024\ncode;country\nPE;Peru\nKR;Korea, South\nTD;Chad\n",
        as_workbook([["country"], ["Peru"], ["Korea, South"], ["Chad"]]),
    ],
    ids=["plain", "heading", "named", "table", "workbook"],
)
def test_a_list_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content, COUNTRY) == {COUNTRY: ["Peru", "Korea, South", "Chad"]}


def test_each_column_is_the_list_of_the_property_above_it(tmp_path):
    table = "country,Runway surface\nPeru,Grass\n,Ice\n"
    assert read(tmp_path, table) == {COUNTRY: ["Peru"], SURFACE: ["Grass", "Ice"]}
    assert read(tmp_path, table, SURFACE) == {SURFACE: ["Grass", "Ice"]}


@pytest.mark.parametrize(
    ("content", "chosen", "message"),
    [
        ("Peru\nChad\n", [], "which property"),
        ("code,name\nPE,Peru\nTD,Chad\n", [COUNTRY], "several columns"),
        ("country\nPeru\n", [SURFACE], "no list for"),
        ("country\n", [], "without a category"),
        ("", [COUNTRY], "without a category"),
    ],
)
def test_an_unclear_list_is_refused(tmp_path, content, chosen, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, *chosen)


@pytest.fixture
def categorise(cli, synograph, tmp_path, monkeypatch):
    """Gives what became of each answer, and what was printed."""
    monkeypatch.chdir(tmp_path)
    answers = [text for text, count in ANSWERS.items() for _ in range(count)]
    Path("a.csv").write_text("id,country\n" + "".join(f"{n},{a}\n" for n, a in enumerate(answers)))

    def run(categories, *flags):
        Path("list.txt").write_text("\n".join(["country", *categories]))
        result = cli("normalize", "a.csv", "--categories", "list.txt", *flags)
        cells = [row[1] for row in csv.reader(result.stdout.splitlines()[1:])]
        return {old: new for old, new in zip(answers, cells, strict=True) if old != new}, result

    return run


@pytest.mark.parametrize("command", ["build", "load"])
def test_categories_become_labels_and_what_fits_none_is_listed(cli, categorise, command):
    cli("build", write_facts(Path("other.nt"), colour={"Red": 1}), "--fast", "--all-properties")
    cli(command, "a.csv", "--wide")
    changed, result = categorise(["CANADA", "United States", "Nigeria", "Peru"], "--changes", "c")
    assert changed == {
        **dict.fromkeys(["Canada", "canada "], "CANADA"),
        **dict.fromkeys(["USA", "usa"], "United States"),
    }
    assert "fit no category, and were left:\n       3  'PQ7'\n       2  'Niger'\n" in result.stderr
    listed = csv.DictReader(Path("c").read_text("utf-8-sig").splitlines())
    assert {row["value"] for row in listed if not row["label"]} == {"PQ7", "Niger"}


def test_a_synset_follows_its_category_and_a_decision_outranks_a_spelling(cli, categorise):
    cli("build", "a.csv", "--wide", "--fast", "--all-properties")
    cli("curate", "join", "PQ7", "Peru", "--property", "country")
    cli("curate", "separate", "canada", "Canada", "--property", "country")
    assert categorise(["Canada", "PERU"])[0] == {"Peru": "PERU", "PQ7": "PERU"}
    assert categorise(["Peru", "pq7"])[0] == {"PQ7": "pq7"}


def test_the_adviser_is_asked_once_about_what_fits_none(cli, categorise, synograph):
    cli("build", "a.csv", "--wide", "--fast", "--all-properties")
    before = list(synograph.synsets())
    categories = ["Canada", "Peru", "Niger", "USA", *(f"Zone {n}" for n in range(70))]
    with stand_in(knowing(["PQ7", "Zone 69"])) as model:
        adviser = "--adviser", "sage", "--adviser-url", model.url
        changed, _ = categorise(categories, *adviser, "--changes", "c")
        assert changed == {"canada ": "Canada", "usa": "USA", "PQ7": "Zone 69"}
        asked = [set(each.texts) - set(categories) for each in model.requests if not each.is_exam]
        assert asked[:2] == [{"PQ7"}, {"PQ7"}] and len(asked) == 3  # the last confirms
        model.requests.clear()
        assert categorise(categories, *adviser)[0] == changed
        assert not model.requests
    assert "PQ7,Zone 69,3,advised by sage" in Path("c").read_text()
    assert categorise(categories)[0] == changed
    cli("build")
    assert list(synograph.synsets()) == before
    cli("advice", "forget", "--property", "country")
    assert "PQ7" not in categorise(categories)[0]


def test_advice_does_not_count_against_a_decision_or_after_a_failed_exam(cli, categorise):
    cli("build", "a.csv", "--wide", "--fast", "--all-properties")
    with stand_in(lambda request: completion({"groups": [[1, 2]]})) as model:
        changed, result = categorise(["Peru"], "--adviser", "fool", "--adviser-url", model.url)
        assert not changed and "failed the exam" in result.stderr
    with stand_in(knowing(["PQ7", "Peru"])) as model:
        changed, _ = categorise(["Peru"], "--adviser", "sage", "--adviser-url", model.url)
        assert changed == {"PQ7": "Peru"}
    cli("curate", "separate", "PQ7", "Peru", "--property", "country")
    assert not categorise(["Peru"])[0]
