import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from synograph import SynographError
from synograph.graph.user_graph import UserGraph
from synograph.normalize.writers.neo4j import writer
from synograph.normalize.writers.neo4j.renames import quoted
from tests.docs.manual import examples
from tests.facts import contents
from tests.user_graph.conftest import ODD_KEY
from tests.waiting import wait_until


@pytest.fixture
def built(synograph, theirs):
    synograph.build(theirs.address, fast=True)
    return synograph


def distinct(theirs, key, element="(x)"):
    query = f"MATCH {element} WHERE x[$key] IS NOT NULL RETURN DISTINCT x[$key] AS v ORDER BY v"
    return [value for (value,) in theirs.cypher(query, key=key)]


def test_beside_adds_clean_keys_and_goes_on_after_an_interruption(built, theirs, monkeypatch):
    before, change = contents(theirs), UserGraph.change

    def interrupted(graph, edits):
        change(graph, edits[:7])
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(UserGraph, "change", interrupted)
        built.normalize(theirs.address, beside=True)
    monkeypatch.setattr(writer, "EDITS_AT_ONCE", 50)
    report = built.normalize(theirs.address, beside=True)
    assert (report.replaced, report.graph.undo) == (4, None)
    assert distinct(theirs, "city_clean") == ["Oslo", "Rome"]
    assert distinct(theirs, "tags_clean") == [["Jazz", "", "Folk"], ["Jazz", "Folk"]]
    assert distinct(theirs, f"{ODD_KEY}_clean") == ["Red"]
    assert distinct(theirs, "role_clean", "()-[x]->()") == ["Clerk"]
    assert built.load(theirs.address).loaded == 0

    built.curation.label("Rome", "Roma", "Entity.city")
    built.normalize(theirs.address, beside=True)
    assert distinct(theirs, "city_clean") == ["Oslo", "Roma"]
    nothing = {f"{key}_clean": None for key in ("city", "tags", "role", ODD_KEY)}
    for element in ("(x)", "()-[x]->()"):
        theirs.cypher(f"MATCH {element} SET x += $nothing", nothing=nothing)
    assert contents(theirs) == before


def test_the_users_own_clean_key_is_not_overwritten_unasked(built, theirs):
    theirs.cypher("MATCH (n:Entity {age: 3}) SET n.city_clean = date()")
    with pytest.raises(SynographError, match=r"Entity\.city_clean.*--property\.$"):
        built.normalize(theirs.address, beside=True, force=True)
    theirs.cypher("MATCH (n:Entity {age: 3}) SET n.city_clean = 'mine'")
    before = contents(theirs)
    with pytest.raises(SynographError, match="--force"):
        built.normalize(theirs.address, beside=True)
    assert contents(theirs) == before
    report = built.normalize(theirs.address, beside=True, force=True)
    assert distinct(theirs, "city_clean") == ["Oslo", "Rome"]
    built.undo_normalize(theirs.address, report.graph.undo)
    assert distinct(theirs, "city_clean") == ["Oslo", "Rome", "mine"]


def test_in_place_must_be_asked_for_and_can_be_undone(built, theirs, cli, tmp_path):
    before = contents(theirs)
    assert "--in-place" in cli("normalize", theirs.address, status=1).output
    assert contents(theirs) == before
    said = cli("normalize", theirs.address, "--in-place").stderr
    undo = Path(said.partition("--undo ")[2].partition("`")[0])
    assert stat.S_IMODE(undo.stat().st_mode) == 0o600
    assert distinct(theirs, "city") == ["Oslo", "Rome"]
    assert built.normalize(theirs.address, in_place=True).graph.undo is None

    (tmp_path / "cut").write_bytes(undo.read_bytes()[:-9])
    with pytest.raises(SynographError, match="no whole undo file"):
        built.undo_normalize(theirs.address, tmp_path / "cut")
    theirs.cypher("MATCH (n:Entity {age: 2}) SET n.city = 'Bern'")
    assert cli("normalize", theirs.address, "--undo", undo).stdout.startswith("Restored 3 values")
    assert distinct(theirs, "city") == ["Bern", "OSLO", "Oslo", "Rome"]
    theirs.cypher("MATCH (n:Entity {age: 2}) SET n.city = 'Oslo '")
    assert contents(theirs) == before


def test_a_value_that_another_writer_changes_meanwhile_is_left_alone(built, theirs):
    def is_blocked():
        return theirs.cypher("SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'")

    with ThreadPoolExecutor(1) as thread, theirs.driver.session() as session:
        with session.begin_transaction() as other:
            other.run("MATCH (n:Entity {age: 1}) SET n.city = 'Bern'").consume()
            options = {"in_place": True, "properties": "Entity.city"}
            running = thread.submit(built.normalize, theirs.address, **options)
            wait_until(is_blocked)
        report = running.result()
    assert (report.replaced, report.graph.outdated) == (1, 1)
    assert distinct(theirs, "city") == ["Bern", "Oslo", "Rome"]


def test_one_label_decides_for_a_node_that_has_two(synograph, theirs):
    theirs.cypher("MATCH (n:Entity) WHERE n.age < 4 SET n:Few, n.city = 'OSLO'")
    synograph.build(theirs.address, fast=True, properties=["Few.city", "Entity.city"])
    assert [synograph.normalize(theirs.address, in_place=True).replaced for _ in "12"] == [3, 0]
    assert distinct(theirs, "city") == ["Oslo", "Rome"]


def test_labels_and_types_get_cypher_that_is_not_run(built, theirs, cli):
    def names():
        found = theirs.cypher("MATCH (:Entity)-[r]->(n) RETURN DISTINCT type(r), labels(n)[0]")
        return {name for row in found for name in row}

    script = cli("normalize", theirs.address, "--beside").stdout
    assert names() == {"WORKS_AT", "works_at", "FOUNDED", "Firm", "firm"}
    for statement in script.removesuffix(";\n").split(";\n"):
        theirs.cypher(statement)
    assert names() == {"WORKS_AT", "FOUNDED", "Firm"}
    assert distinct(theirs, "role", "()-[x:WORKS_AT]->()") == ["CLERK", "Clerk"]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(["`", "\\", "u0060", "u005C", "\n", "; ", "汉"]), min_size=1))
@example(["\\", "u005C", "u0060"])
def test_any_name_stays_a_name(second_server, pieces):
    name = "".join(pieces)
    assert second_server.cypher(f"RETURN keys({{{quoted(name)}: 1}})")[0][0] == [name]


def test_the_documented_commands_succeed(synograph, theirs, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    theirs.cypher("MATCH (n:Entity) SET n:Person REMOVE n:Entity")
    synograph.build(theirs.address, fast=True)
    said = ""
    for words, _ in examples("docs/neo4j.md"):
        undo = said.partition("--undo ")[2].partition("`")[0]
        own = {"bolt://localhost:7687": theirs.address, "FILE": undo}
        said = cli(*(own.get(word, word) for word in words)).output
    assert said == "Undoing...\nRestored 2 values.\n"
