import csv
import io
import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from synograph.cli.main import main
from tests.facts import ONTOLOGY, write_facts


def test_help_does_not_import_torch():
    command = [sys.executable, "-X", "importtime", "-m", "synograph", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "lookup" in result.stdout
    assert "click" in result.stderr
    assert "torch" not in result.stderr


@pytest.mark.parametrize(
    "command", ["properties", "lookup x", "export tsv", "db status", "build", "serve --port 0"]
)
def test_a_command_without_facts_creates_no_store(tmp_path, command):
    result = CliRunner().invoke(main, [*command.split(), "--store", str(tmp_path / "store")])
    assert result.exit_code == 1
    assert "There is no store" in result.stderr
    assert not (tmp_path / "store").exists()


def test_a_bad_setting_is_named():
    result = CliRunner().invoke(main, ["properties"], env={"SYNOGRAPH_HEAP": "plenty"})
    assert result.exit_code == 1
    assert "Setting heap" in result.stderr


def test_properties_are_listed_with_the_verdict(cli, example):
    verdicts = {
        each["iri"]: each["categorical"] for each in json.loads(cli("properties", "--json").stdout)
    }
    assert verdicts["http://dbpedia.org/ontology/runwaySurface"] is True
    assert verdicts["http://dbpedia.org/ontology/elevation"] is False
    assert "no: quantities" in cli("properties").stdout


def test_lookup_shows_members_with_their_counts(cli, example):
    assert "20  Asphalt\n" in cli("lookup", "asphalt", "--property", "runwaySurface").stdout
    assert json.loads(cli("lookup", "asphalt", "--json").stdout)[0]["label"] == "Asphalt"
    assert "not been mined" in cli("lookup", "5", "--property", "elevation").stdout


def test_the_password_is_shown_only_when_asked_for(cli, server):
    assert server.status.password not in cli("db", "status", "--json").stdout
    status = json.loads(cli("db", "status", "--json", "--show-password").stdout)
    assert (status["password"], status["pid"]) == (server.status.password, server.status.pid)


def test_tsv_holds_awkward_values_verbatim(cli, synograph, tmp_path):
    values = ['a "quote"', "a\ttab", "two\r\nlines", " padded ", "=1+1", "汉族", "\x1b[2J", ""]
    cli(
        "build", write_facts(tmp_path / "a.nt", note=dict.fromkeys(values, 1)), "--property", "note"
    )
    cli("export", "tsv", "-o", tmp_path / "out.tsv")
    written = (tmp_path / "out.tsv").read_bytes()
    assert cli("export", "tsv").stdout_bytes == written
    rows = list(csv.DictReader(io.StringIO(written.decode(), newline=""), delimiter="\t"))
    assert sorted(row["value"] for row in rows if row["count"] != "0") == sorted(values)
    assert {row["property"] for row in rows} == {f"{ONTOLOGY}note"}
    assert "\\x1b[2J" in cli("lookup", "\x1b[2J").stdout


def test_a_failed_export_leaves_the_old_file(cli, example, tmp_path):
    (tmp_path / "out.tsv").write_text("yesterday's")
    cli("export", "tsv", "-o", tmp_path / "out.tsv", "--property", "nothing", status=1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["yesterday's"]


def test_an_argument_in_another_encoding_is_explained(example, cli):
    assert "is not UTF-8 text" in cli("lookup", "caf\udce9", status=1).output


def test_reading_imports_nothing_heavy(example, server):
    """Neo4j's driver brings numpy, pandas and Arrow by itself. These would add seconds more."""
    command = [sys.executable, "-X", "importtime", "-m", "synograph", "--store", server.store]
    done = subprocess.run([*command, "lookup", "asphalt"], capture_output=True, text=True)
    assert "Asphalt" in done.stdout
    heavy = "scipy|duckdb|torch|rdflib|graphdatascience|strawberry|openai|openpyxl|inflect|wordfreq"
    assert not re.findall(rf"\| +(?:{heavy})\b", done.stderr)
