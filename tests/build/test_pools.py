import io

import pytest

from synograph.core.errors import ContradictionError, InputError
from tests.facts import ONTOLOGY, contents, groups, texts, write_facts

FACTS = {
    "surface": {"Asphalt": 20, "asphalt": 4, "Grass": 9, "Sand": 2},
    "paving": {"Asphalt": 3, "ASPHALT": 2, "Gravel": 17, "grass": 1},
    "colour": {"Red": 25},
}


@pytest.fixture
def built(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "facts.nt", **FACTS), fast=True)
    return synograph


def ids(synograph, *properties):
    return {synset.label: synset.id for synset in synograph.synsets(*properties)}


def test_each_name_of_a_pool_gives_the_same_synsets(built):
    apart = ids(built, "surface"), ids(built, "paving")
    built.curation.pool("surface", "paving")

    assert list(built.synsets("paving")) == list(built.synsets("surface"))
    (asphalt,) = built.lookup("ASPHALT", "paving")
    assert [(each.text, each.count) for each in asphalt.members] == [
        ("Asphalt", 23),
        ("asphalt", 4),
        ("ASPHALT", 2),
    ]
    assert built.lookup("Gravel", "surface") == built.search("grav", "paving") != []
    assert built.resolve(["sand"], "paving")[0].synset.label == "Sand"
    assert len(list(built.synsets())) == 5
    # No id is lost.
    assert ids(built, "surface") == apart[0] | {"Gravel": apart[1]["Gravel"]}
    assert built.synset(apart[1]["Asphalt"]) == asphalt
    own = built.property("paving")
    assert (own.triples, own.synset_count) == (23, 4)
    assert own.pool == (f"{ONTOLOGY}surface", f"{ONTOLOGY}paving")
    assert built.build().mined == []


def test_undoing_a_pool_restores_the_store(built, server):
    before = contents(server)
    built.curation.undo(built.curation.pool("surface", "paving").decision.id)
    assert contents(server) == before


def test_decisions_bind_the_whole_pool_whenever_they_were_made(built):
    earlier = built.curation.label("Gravel", "Stones", "paving").decision
    built.curation.pool("surface", "paving")
    assert built.lookup("Gravel", "surface")[0].label == "Stones"

    built.curation.join("Sand", "Gravel", "paving")
    built.curation.eject("Asphalt", "paving")
    assert {frozenset({"Sand", "Gravel"}), frozenset({"Asphalt"})} < groups(built, "surface")
    assert built.curation.undo(earlier.id).synsets[0].label == "Gravel"
    decided = groups(built)
    built.build(again=True)
    assert groups(built) == decided


def test_what_was_decided_in_a_pool_outlasts_it(built):
    built.curation.label("Grass", "Lawn", "surface")  # before the pool, so not for paving
    pool = built.curation.pool("surface", "paving").decision
    stones = built.curation.label("Gravel", "Stones", "surface").decision
    built.curation.label("asphalt", "Blacktop", "paving")  # which paving spells otherwise
    built.curation.undo(pool.id)
    assert set(ids(built, "surface")) == {"Blacktop", "Lawn", "Sand"}
    assert set(ids(built, "paving")) == {"Blacktop", "grass", "Stones"}
    assert len(built.curation.decisions()) == 4
    built.curation.undo(stones.id)
    assert "Gravel" in ids(built, "paving")


@pytest.mark.parametrize(("marked", "other"), [("surface", "paving"), ("paving", "surface")])
def test_a_mark_takes_one_property_out_of_its_pool(built, marked, other):
    alone = groups(built, other)
    built.curation.pool("surface", "paving")
    label = built.curation.label("Asphalt", "Blacktop", "surface").decision
    pooled = groups(built)
    mark = built.curation.mark(marked, categorical=False).decision
    assert (groups(built, other), groups(built, marked)) == (alone, set())
    assert [built.property(name).categorical for name in (marked, other)] == [False, True]
    assert "Blacktop" in ids(built, other)
    with pytest.raises(ContradictionError, match=mark.id):
        built.curation.pool("colour", marked)

    built.curation.mark(marked, categorical=True)
    assert groups(built) == pooled
    built.curation.undo(label.id)
    assert "Asphalt" in ids(built, other)


def test_properties_whose_decisions_clash_are_not_pooled(synograph, tmp_path):
    values = {"Oak": 20, "Elm": 5}
    synograph.build(write_facts(tmp_path / "facts.nt", tree=values, wood=values), fast=True)
    synograph.curation.join("Oak", "Elm", "tree")
    synograph.curation.separate("Oak", "Elm", "wood")
    with pytest.raises(ContradictionError, match="decisions clash"):
        synograph.curation.pool("tree", "wood")
    with pytest.raises(InputError, match="two or more different"):
        synograph.curation.pool("tree", "tree")
    assert len(synograph.curation.decisions()) == 2


def test_a_pool_follows_its_facts_and_outlasts_its_leader(built, tmp_path):
    built.curation.pool("surface", "paving")
    built.build(write_facts(tmp_path / "more.nt", paving={"sand": 3}))
    assert texts(built.lookup("Sand", "surface")[0]) == ["sand", "Sand"]

    grass = built.lookup("grass", "paving")[0].id
    built.build(write_facts(tmp_path / "less.nt", surface=FACTS["surface"]), remove=True)
    assert set(ids(built, "paving")) == {"Asphalt", "Gravel", "grass", "sand"}
    assert built.synset(grass).property.name == "paving"


def test_properties_are_judged_together(synograph, tmp_path):
    few = {"Rock": 6, "Jazz": 6}
    synograph.build(write_facts(tmp_path / "facts.nt", genre=few, genres=few), fast=True)
    assert not synograph.properties(categorical=True)
    pool = synograph.curation.pool("genre", "genres").decision
    assert len(synograph.properties(categorical=True)) == 2
    assert [synset.count for synset in synograph.synsets()] == [12, 12]

    synograph.curation.undo(pool.id)
    assert not synograph.properties(categorical=True)
    assert not list(synograph.synsets())


def test_a_pool_comes_back_from_a_backup_and_from_an_export(built, server, tmp_path):
    built.curation.pool("surface", "paving")
    pooled, decisions = contents(server), io.StringIO()
    built.db.backup(tmp_path / "backup")
    built.curation.export(decisions)
    built.db.restore(tmp_path / "backup", force=True)
    assert contents(server) == pooled

    expected = groups(built)
    server.empty()
    (tmp_path / "decisions").write_text(decisions.getvalue())
    built.curation.import_file(tmp_path / "decisions")
    built.build(tmp_path / "facts.nt", fast=True)
    assert groups(built) == expected
