import io
import json

import pytest

from synograph import ContradictionError, Filter, clean
from tests.facts import write_facts

SHARKS = {"Shark": 5, "White shark": 20, "Young white shark": 7, "Tiger shark": 9, "Ray": 4}


@pytest.fixture
def graph(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "a.nt", species=SHARKS), fast=True)
    return synograph


def tree(graph):
    labels = {each.id: each.label for each in graph.synsets()}
    return {(each.label, labels[kind.of]) for each in graph.synsets() for kind in each.broader}


def exported(graph, format, **options):
    graph.export(format, file := io.StringIO(), **options)
    return file.getvalue()


def test_filters_and_facets_follow_kinds_only_when_asked(graph):
    def total(**options):
        return graph.entities(Filter(property="species", texts=["shark"], **options)).total

    assert (total(), total(narrower=True), total(narrower=True, exclude=True)) == (5, 41, 4)
    counts = {each.synset.label: each.count for each in graph.facets("species", narrower=True)}
    assert counts == SHARKS | {"Shark": 41, "White shark": 27}
    assert {each.synset.label: each.count for each in graph.facets("species")} == SHARKS


def test_decisions_outrank_mining_and_outlast_a_build_and_a_restore(graph, cli, tmp_path):
    mined = tree(graph)
    assert mined == {
        ("White shark", "Shark"),
        ("Tiger shark", "Shark"),
        ("Young white shark", "White shark"),
    }
    cli("curate", "broader", "Shark", "Tiger shark", "--property", "species")
    graph.curation.not_broader("Young white shark", "Shark", "species")
    with pytest.raises(ContradictionError, match="contradicts"):
        graph.curation.signed("another").broader("Tiger shark", "Shark", "species")
    decided = tree(graph)
    assert ("Shark", "Tiger shark") in decided - mined
    assert not {("White shark", "Shark"), ("Young white shark", "White shark")} <= decided
    graph.build(again=True)
    graph.db.backup(tmp_path / "backup.gz")
    graph.db.restore(tmp_path / "backup.gz", force=True)
    assert tree(graph) == decided
    for decision in graph.curation.decisions():
        graph.curation.undo(decision.id)
    assert tree(graph) == mined


def test_exports_have_the_hierarchy(graph):
    lines = {each["label"]: each for each in map(json.loads, exported(graph, "jsonl").splitlines())}
    assert lines["Tiger shark"]["broader"] == [lines["Shark"]["id"]]
    assert f"skos:broader <urn:synograph:synset/{lines['Shark']['id']}>" in exported(graph, "skos")
    assert "skos:broader" not in exported(graph, "skos", min_count=8)
    assert "White shark => White shark, Young white shark" in exported(graph, "solr", narrower=True)


@pytest.mark.parametrize("present", [[], ["Dog"]])
def test_roll_up_gives_a_value_the_category_above_it(present):
    pets = ["Poodle", "Miniature poodle", "Gravel", *present]
    options = {"categories": ["Dog", "Cat"], "fast": True}
    assert clean(pets, **options).data == pets
    assert clean(pets, roll_up=True, **options).data == ["Dog", "Dog", "Gravel", *present]
