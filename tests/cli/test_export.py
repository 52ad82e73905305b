import csv
import gzip
import io
import json

import pytest
from rdflib import SKOS, Graph

from synograph.export.filters import FORMATS


@pytest.mark.parametrize("format", FORMATS)
def test_expressions_are_written_only_when_asked_for(cli, example, format):
    (synset,) = example.lookup("Asphalt/Concrete", "runwaySurface")
    plain, expanded = (cli("export", format, *flag).stdout for flag in ([], ["--expressions"]))
    assert "Concrete and asphalt" in plain
    assert all(each.text in expanded for each in synset.expressions)
    assert len(expanded) > len(plain)


def test_filters_choose_the_synsets(cli, example):
    flags = ["--property", "mascot", "--property", "dbo:country", "--min-count", 5]
    lines = cli("export", "jsonl", *flags, "--min-confidence", 0.95).stdout.splitlines()
    expected = {
        synset.id
        for synset in example.synsets("mascot", "country")
        if synset.count >= 5 and synset.confidence >= 0.95
    }
    assert expected
    assert {json.loads(line)["id"] for line in lines} == expected


def test_solr_maps_to_the_label_and_skos_has_every_synset(cli, example):
    assert "Wolves, The Wolves, Wolf => Wolves\n" in cli("export", "solr", "--mapping").stdout
    turtle = cli("export", "skos", "--base", "https://example.org/id/").stdout
    concepts = set(map(str, Graph().parse(data=turtle).subjects(SKOS.inScheme)))
    assert concepts == {f"https://example.org/id/synset/{each.id}" for each in example.synsets()}


def test_a_file_is_compressed_by_its_name_and_keeps_its_mode(cli, example, tmp_path):
    path = tmp_path / "out.csv.gz"
    path.touch(0o600)
    cli("export", "csv", "-o", path)
    rows = csv.DictReader(io.StringIO(gzip.decompress(path.read_bytes()).decode("utf-8-sig")))
    assert ("Wolf", "Wolves") in {(row["value"], row["label"]) for row in rows}
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tsv --mapping", "for solr only"),
        ("solr --base urn:a:", "for skos only"),
        ("tsv --min-confidence 90", "from 0 to 1"),
        ("solr --property elevation", "has not been mined"),
    ],
)
def test_a_mistake_is_explained_before_anything_is_written(cli, example, arguments, message):
    result = cli("export", *arguments.split(), status=1)
    assert (result.stdout, message in result.stderr) == ("", True)
