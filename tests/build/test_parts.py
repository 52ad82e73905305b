import pytest

from tests.facts import contents, texts, write_facts

JOBS = {"Actress": 20, "actress": 2, "Writer": 8, "Actress, singer": 4, "Writer, actress": 3}


@pytest.fixture
def built(synograph, tmp_path):
    synograph.build(write_facts(tmp_path / "facts.nt", job=JOBS), fast=True)
    return synograph


def parts(synograph, text):
    return [synograph.synset(id).label for id in synograph.lookup(text, "job")[0].parts]


def test_a_list_keeps_its_synset_and_points_to_those_of_its_parts(built, server):
    assert parts(built, "Actress, singer") == ["Actress", "singer"]
    assert parts(built, "Actress") == []
    (singer,) = built.lookup("Singer")
    assert (texts(singer), singer.count) == (["singer"], 0)
    edges = server.cypher("MATCH (value:Value)-[:PART]->(part) RETURN value.text, part.label")
    assert sorted(map(tuple, edges)) == [
        ("Actress, singer", "Actress"),
        ("Actress, singer", "singer"),
        ("Writer, actress", "Actress"),
        ("Writer, actress", "Writer"),
    ]
    assert built.property("job").values == 5
    assert built.build().mined == []


def test_a_part_keeps_its_id_when_it_gains_facts_and_goes_with_its_last_list(built, tmp_path):
    (singer,) = built.lookup("singer")
    alone = write_facts(tmp_path / "alone.nt", job={"singer": 2})
    built.build(alone)
    assert built.synset(singer.id).count == 2
    built.build(alone, remove=True)
    assert built.synset(singer.id).count == 0
    built.build(write_facts(tmp_path / "list.nt", job={"Actress, singer": 4}), remove=True)
    assert built.lookup("singer") == []


def test_a_part_without_facts_keeps_its_link_and_its_synset_s_confidence(built, tmp_path):
    (tmp_path / "lexicon.txt").write_text("Writer, singer\n")
    built.build(lexicons=[tmp_path / "lexicon.txt"])
    built.curation.undo(built.curation.set_parts("Actress, singer", [], "job").decision.id)
    (writer,) = built.lookup("Writer")
    assert [member.count for member in writer.members] == [8, 0]
    assert built.curation.explain("singer", "Writer", "job").path
    (renamed,) = built.curation.label("Writer", "Author", "job").synsets
    assert renamed.confidence == writer.confidence > 0.9


def test_parts_follow_a_join(built):
    built.curation.join("singer", "Writer", "job")
    assert parts(built, "Actress, singer") == ["Actress", "Writer"]


def test_a_curator_corrects_the_parts(built, server):
    before = contents(server)
    given = built.curation.set_parts("Actress, singer", ["Actress", "Dancer"], "job")
    assert len(given.synsets[0].parts) == 2
    assert parts(built, "Actress, singer") == ["Actress", "Dancer"]
    none = built.curation.set_parts("Actress, singer", [], "job")
    built.build(again=True)
    assert parts(built, "Actress, singer") == []

    built.curation.undo(none.decision.id, more=[given.decision.id])
    assert [each for each in contents(server) if "Retired" not in each] == before


def test_parts_come_back_from_a_backup(built, server, tmp_path):
    before = contents(server)
    built.db.backup(tmp_path / "backup")
    built.db.restore(tmp_path / "backup", force=True)
    assert contents(server) == before
