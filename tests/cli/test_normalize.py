import csv
import gzip
from collections import Counter
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.ingest.saving import as_workbook

DBO = "http://dbpedia.org/ontology/"
DBR = "http://dbpedia.org/resource/"


def triple(property, value):
    return f"<http://example.org/a> <{DBO}{property}> {value} .\n"


@pytest.fixture
def normalize(cli, example, tmp_path):
    def normalize(name, text, *flags, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return cli("normalize", tmp_path / name, *flags).stdout_bytes.decode()

    return normalize


def test_values_become_labels_and_all_else_stays(cli, example):
    changed = {
        triple("runwaySurface", '"Asphlat"@en'): triple("runwaySurface", '"Asphalt"@en'),
        triple("runwaySurface", '"GRASS"'): triple("runwaySurface", '"Grass"'),  # never seen
        triple("country", '"USA"@en-us'): triple("country", '"United States"@en-us'),
    }
    kept = [
        "# a comment\r\n",
        "not a triple\n",
        triple("country", f"<{DBR}United_States>"),
        triple("country", f"<{DBR}USA>"),
        triple("country", "_:unnamed"),
        triple("runwaySurface", '"asphalt"@de'),
        triple("runwaySurface", '"custard"@en'),
        triple("elevation", '"asphalt"@en'),
    ]
    result = cli("normalize", "-", input="".join([*changed, *kept]))
    assert result.stdout_bytes.decode() == "".join([*changed.values(), *kept])
    assert "Replaced 3 values: 1 needed no change, and 3 matched no synset" in result.stderr
    assert "Copied 1 line " in result.stderr


@pytest.mark.parametrize(
    ("flags", "values"),
    [
        ([], "Asphalt Asphalt Otters"),
        (["--exact"], "Asphalt Ashpalt Otters"),
        (["--property", "mascot"], "Asphlat Ashpalt Otters"),
        (["--min-count", 10], "Asphalt Asphalt Otter"),
        (["--min-confidence", 0.985], "Asphlat Ashpalt Otters"),
    ],
)
def test_options_limit_what_is_replaced(normalize, flags, values):
    table = "s,p,o\na,runwaySurface,{}\nb,dbo:runwaySurface,{}\nc,mascot,{}\n"
    result = normalize("a.csv", table.format("Asphlat", "Ashpalt", "Otter"), *flags)
    assert result == table.format(*values.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252"])
def test_a_spreadsheets_table_keeps_its_shape(normalize, encoding):
    table = 'Fields\r\nname;Runway surface;note\r\nÅre;{};"a\nb"\r\n;;\r\n;"{}";\r\n'
    given = table.format(" concrete ", "Grass runway")
    result = normalize("a.csv", given, "--wide", "--encoding", encoding, encoding=encoding)
    assert result == "\ufeff" + table.format("Concrete", "Grass")


def test_turtle_stays_turtle(normalize):
    turtle = f'@prefix dbo: <{DBO}> .\n<urn:a> dbo:mascot "Wolf"@en ;\n  dbo:motto "Wolf"@en .\n'
    result = normalize("a.ttl", turtle)
    assert 'dbo:mascot "Wolves"@en' in result
    assert 'dbo:motto "Wolf"@en' in result


def test_an_archive_can_be_rewritten_in_place(cli, example, tmp_path):
    path = tmp_path / "a.nt.gz"
    path.write_bytes(gzip.compress(triple("mascot", '"Wolf"@en').encode()))
    cli("normalize", path, "-o", path)
    assert gzip.decompress(path.read_bytes()).decode() == triple("mascot", '"Wolves"@en')


def test_the_copies_of_a_private_file_are_private(cli, example, tmp_path):
    source, result, changes = (tmp_path / name for name in ("a.nt", "b.nt", "c.csv"))
    source.write_text(triple("mascot", '"Wolf"@en'))
    source.chmod(0o600)
    cli("normalize", source, "-o", result, "--changes", changes)
    assert {path.stat().st_mode & 0o777 for path in (result, changes)} == {0o600}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.nt", triple("elevation", '"5"'), "no value of a mined property"),
        ("a.nt", "", "no value of a mined property"),
        ("a.csv", "name,motto\nAlder,Wolf\n", "no value of a mined property"),
        ("a.ttl", f'@prefix d: <{DBO}> .\n<urn:a> d:mascot "Wolf" ; broken', "not valid Turtle"),
        ("a.ttl", f'@prefix d: <{DBO}> .\n<urn:a> d:mascot "Wolf" . # mine', "lose its comments"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_alone(cli, example, tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    assert message in cli("normalize", tmp_path / name, "-o", tmp_path / name, status=1).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [text]


def test_a_label_never_makes_a_formula_of_a_cell(cli, synograph, tmp_path):
    (tmp_path / "a.csv").write_text("s,p,o\na,p,total\n")
    synograph.build(tmp_path / "a.csv", properties="p", fast=True)
    synograph.curation.label("total", "=SUM(A1)", "p")
    result = cli("normalize", tmp_path / "a.csv")
    assert result.stdout == (tmp_path / "a.csv").read_text()
    assert "Replaced 0 values" in result.stderr
    assert "Left 1 value whose cell" in result.stderr


def test_a_workbook_comes_back_clean_in_two_commands(cli, synograph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    countries = ["Canada"] * 20 + ["Canada "] * 9 + ["CANADA"] * 3 + ["Peru"] * 20
    countries += ["N/A", "n/a", "N/A"]
    rows = [[number % 2, country] for number, country in enumerate(countries)]
    Path("a.xlsx").write_bytes(as_workbook([["employed", "country"], *rows]))
    assert "rows are numbered" in cli("build", "a.xlsx", "--wide", "--fast").stderr

    def clean(*flags):
        cli("normalize", "a.xlsx", "--property", "country", "--beside", "-o", "b.xlsx", *flags)
        header, *body = load_workbook("b.xlsx")["Data"].values
        assert (header[2], [list(row[:2]) for row in body]) == ("country (clean)", rows)
        return Counter(row[2] for row in body)

    assert clean("--changes", "c.csv") == {"Canada": 32, "Peru": 20, "N/A": 2, "n/a": 1}
    changes = list(csv.reader(Path("c.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:5] for row in changes[1:]] == [
        ["country", "Canada ", "Canada", "9", "spaces"],
        ["country", "CANADA", "Canada", "3", "spelling"],
    ]
    assert clean("--placeholders")["N/A"] == 3
    assert "written back as xlsx" in cli("normalize", "a.xlsx", "-o", "b.csv", status=1).stderr
