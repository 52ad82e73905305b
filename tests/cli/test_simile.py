import json

import pytest
from click.testing import CliRunner

from synograph.cli.main import main
from tests.similes.small_models import SIMILES, use_small_models


@pytest.fixture(autouse=True)
def small_models(monkeypatch):
    use_small_models(monkeypatch)


def test_similes_are_printed_as_sentences_or_json(cli, synograph):
    assert "It is as cold as ice." in cli("simile", "generate", "cold").stdout
    found = json.loads(cli("simile", "interpret", "wall", "snow", "--first", "5", "--json").stdout)
    assert len(found) == 5
    assert "white" in [each["attribute"] for each in found]
    assert "Forgot 2 probes" in cli("simile", "forget", "--all").stdout


def test_evaluating_reports_every_method_and_creates_no_store(tmp_path):
    (tmp_path / "similes.tsv").write_text(SIMILES)
    words = [
        "simile",
        "evaluate",
        f"{tmp_path}/similes.tsv",
        "--json",
        "--store",
        f"{tmp_path}/store",
    ]
    measures = json.loads(CliRunner().invoke(main, words, catch_exceptions=False).stdout)
    assert not (tmp_path / "store").exists()
    for task in ("interpret", "generate"):
        assert list(measures[task]) == [
            "embedding",
            "single",
            "all",
            "paper",
            "searched",
            "default",
        ]
        assert measures[task]["default"]["r@25"] >= 0.5


def test_an_unquoted_phrase_is_a_usage_error(cli):
    assert "Quote a phrase" in cli("simile", "generate", "my", "love", "red", status=2).stderr


def test_sentences_are_taken_and_a_verb_is_no_attribute(cli, synograph):
    assert "It was as cold as ice. (stock)" in cli("simile", "suggest", "It was cold.").stdout
    assert "as white as snow" in cli("simile", "explain", "The wall was like snow.").stdout
    assert "has no simile" in cli("simile", "explain", "I like snow.", status=1).stderr
    assert "Give an adjective" in cli("simile", "generate", "she", "ran", status=1).stderr
