import random
from pathlib import Path

import pytest

from synograph import SynographError
from tests.conftest import EXAMPLE
from tests.facts import ONTOLOGY, groups, texts, write_facts

COLOURS = {"Red": 20, "red": 2, "Blue": 10}


def test_asphalt_is_with_its_spellings_and_without_concrete(example):
    (synset,) = example.lookup("Asphalt", "dbo:runwaySurface")
    assert synset.label == "Asphalt"
    assert {"asphalt", "ASPHALT"} <= set(texts(synset))
    assert "Concrete" not in texts(synset)


def test_only_categorical_properties_are_mined(example):
    mined = {each.name for each in example.properties() if each.synset_count}
    assert mined == {each.name for each in example.properties(categorical=True)}
    assert {"runwaySurface", "country"} <= mined
    assert not mined & {"issn", "name", "elevation", "openingDate"}


def test_each_value_of_a_mined_property_is_in_exactly_one_synset(example, server):
    rows = server.cypher(
        "MATCH (property:Property {categorical: true}), (value:Value {property: property.iri}) "
        "RETURN DISTINCT COUNT { (value)-[:IN]->(:Synset)-[:OF]->(property) } AS synsets"
    )
    assert [row["synsets"] for row in rows] == [1]


def test_links_carry_their_reasons(example, server):
    (row,) = server.cypher(
        "MATCH (:Value {text: 'ASPHALT'})-[link:SIMILAR]->(:Value {text: 'Asphalt'}) RETURN link"
    )
    assert row["link"]["reasons"] == ["spelling"]


def test_the_order_of_the_input_changes_neither_groups_nor_ids(example, server, tmp_path):
    expected = list(example.synsets())
    lines = Path(EXAMPLE).read_text(encoding="utf-8").splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    (tmp_path / "shuffled.nt").write_text("".join(lines), encoding="utf-8")
    server.empty()
    example.build(tmp_path / "shuffled.nt")
    assert list(example.synsets()) == expected


def test_only_what_changed_is_mined_again_and_ids_stay(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "a.nt", colour=COLOURS, side={"Left": 20, "Right": 9}))
    (before,) = synograph.lookup("Red")
    report = synograph.build(write_facts(tmp_path / "b.nt", colour={"RED": 40}))
    assert [each.iri for each in report.mined] == [f"{ONTOLOGY}colour"]
    assert report.unchanged == [f"{ONTOLOGY}side"]
    assert texts(synograph.synset(before.id)) == ["RED", "Red", "red"]


def test_a_load_leaves_the_published_synsets_as_they_are(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "a.nt", colour=COLOURS))
    before = list(synograph.synsets())
    synograph.load(write_facts(tmp_path / "b.nt", colour={"Red": 25, "Green": 3}))
    assert list(synograph.synsets()) == before


def test_a_chosen_property_is_remembered_until_it_is_unset(synograph, tmp_path):
    path = write_facts(tmp_path / "a.nt", colour=COLOURS, motto={"Onward": 1, "onward!": 1})
    synograph.build(path, properties=["motto"])
    assert groups(synograph) == {frozenset({"Onward", "onward!"})}
    assert synograph.build().unchanged == [f"{ONTOLOGY}motto"]
    assert synograph.build(unset=["properties"]).withdrawn == [f"{ONTOLOGY}motto"]
    assert synograph.lookup("Onward") == []
    assert synograph.lookup("Red")


def test_a_misspelt_property_gets_a_suggestion(example):
    with pytest.raises(SynographError, match="Did you mean 'runwaySurface'"):
        example.build(properties=["runwaysurfac"])


def test_a_local_name_that_two_properties_share_is_refused(synograph, tmp_path):
    lines = (
        f'<urn:a> <http://dbpedia.org/{kind}/colour> "Red" .\n' for kind in ("ontology", "property")
    )
    (tmp_path / "a.nt").write_text("".join(lines))
    synograph.load(tmp_path / "a.nt")
    assert synograph.property("dbp:colour").iri == "http://dbpedia.org/property/colour"
    with pytest.raises(SynographError, match="several properties"):
        synograph.property("colour")


def test_an_exact_match_comes_before_a_commoner_normalised_one(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "a.nt", colour={"Orange": 50}, fruit={"oranges": 20}))
    assert [each.property.name for each in synograph.lookup("oranges")] == ["fruit", "colour"]
    assert [each.property.name for each in synograph.lookup("ORANGE")] == ["colour", "fruit"]
    assert len(synograph.lookup("ORANGE", first=1)) == 1


def test_text_that_looks_like_cypher_stays_text(synograph, tmp_path):
    text = "x'}) DETACH DELETE value // $first"
    synograph.build(write_facts(tmp_path / "a.nt", colour={text: 30}))
    assert texts(synograph.lookup(text)[0]) == [text]
