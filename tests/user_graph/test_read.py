import gzip

import pytest

from synograph import SynographError
from tests.facts import contents, groups, write_facts
from tests.user_graph.conftest import ODD_KEY, ODD_LABEL


def sizes(synograph):
    return {each.iri: each.triples for each in synograph.properties()}


def test_texts_labels_and_types_are_read_and_nothing_is_written(synograph, theirs, cli, tmp_path):
    theirs.cypher("CREATE ({note: 'alone', blank: ' '}), (:Entity:Firm {city: 'Rome'})")
    before = contents(theirs)
    said = cli("build", theirs.address, "--fast").output
    assert sizes(synograph) == {
        "Entity.name": 40,
        "Entity.city": 41,
        "Entity.tags": 80,
        "Firm.city": 1,
        "WORKS_AT.role": 39,
        "works_at.role": 1,
        f"{ODD_LABEL}.{ODD_KEY}": 40,
        ".note": 1,
        "neo4j:label": 122,
        "neo4j:type": 82,
    }
    assert contents(theirs) == before
    assert groups(synograph, "Entity.city") == {frozenset({"Oslo", "OSLO"}), frozenset({"Rome"})}
    types = sorted(map(sorted, groups(synograph, "neo4j:type")))
    assert types == [["FOUNDED"], ["FOUNDED_BY"], ["WORKS_AT", "works_at"]]

    synograph.db.backup(tmp_path / "backup")
    kept = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    assert theirs.status.password not in said + kept


def test_reading_again_follows_the_changes_of_what_is_chosen(synograph, theirs, tmp_path):
    synograph.load(write_facts(tmp_path / "a.nt", colour={"Red": 1}))
    synograph.load(theirs.address, skip=["neo4j:label", "neo4j:type"])
    before = sizes(synograph)
    assert "neo4j:type" not in before
    theirs.cypher("MATCH (n:Entity) WHERE n.age > 10 DETACH DELETE n")
    theirs.cypher("MATCH (n:Entity {age: 1}) SET n.city = 'Bern'")
    report = synograph.load(f"{theirs.address}/neo4j", only="Entity.city")  # by another address
    assert (report.loaded, report.removed) == (1, 31)
    assert sizes(synograph) == before | {"Entity.city": 10}
    assert [each.name for each in synograph.sources()] == [theirs.address]

    theirs.cypher("MATCH (n) DETACH DELETE n")
    with pytest.raises(SynographError, match=r"holds no facts.*--force"):
        synograph.load(theirs.address)
    synograph.remove_source(theirs.address)
    assert list(sizes(synograph).values()) == [1]


def test_another_database_at_the_same_address_replaces_nothing_unasked(synograph, server, theirs):
    synograph.load(theirs.address, only="Entity.city")
    server.cypher("MATCH (source:SynographSource) SET source.digest = 'x', source.ordered = 'x'")
    with pytest.raises(SynographError, match="another database"):
        synograph.load(theirs.address)
    assert synograph.load(theirs.address, replace=True).loaded


def test_a_store_in_the_same_database_is_not_read(synograph, server, tmp_path, monkeypatch):
    monkeypatch.setenv("SYNOGRAPH_SOURCE_PASSWORD", server.status.password)
    synograph.build(
        write_facts(tmp_path / "a.nt", colour={"Red": 2}), all_properties=True, fast=True
    )
    server.cypher("CREATE (:Shop {town: 'Oslo'})")
    assert [synograph.load(server.status.uri).read for _ in range(2)] == [2, 2]


def test_a_bad_address_or_login_is_explained_without_the_password(theirs, cli, monkeypatch):
    host = theirs.address.removeprefix("bolt://")
    assert "nowhere" in cli("load", f"{theirs.address}/nowhere", status=1).output
    monkeypatch.setenv("SYNOGRAPH_SOURCE_PASSWORD", "hunter2")
    for address, remedy in (
        (theirs.address, "SYNOGRAPH_SOURCE_PASSWORD"),
        (f"bolt://neo4j:hunter2@{host}", "SYNOGRAPH_SOURCE_PASSWORD"),
        ("bolt://neo4j:hunter2", "is like bolt://"),
    ):
        said = cli("load", address, status=1).output
        assert remedy in said
        assert "hunter2" not in said
