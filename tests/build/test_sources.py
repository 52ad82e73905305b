"""A table is a source, whose rows count once however often it is loaded."""

import shlex

import pytest

from synograph.graph import facts
from synograph.graph.synsets import source_texts
from tests.facts import contents, write_facts

RIDES = [("bus", "late"), ("car", "early"), ("bus", "late"), ("bike", "early"), ("car", "late")] * 4


@pytest.fixture
def table(tmp_path):
    def write(name, header, rows):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in [[header], *rows]))
        return path

    return write


@pytest.fixture
def stored(server):
    """Each entity's values."""

    def rows():
        found = server.cypher("MATCH (e:Entity)-[:HAS]->(v) RETURN e.iri, collect(v.text)")
        return {iri: sorted(texts) for iri, texts in found}

    return rows


def as_rows(rows):
    return sorted(map(sorted, rows))


def changes(report):
    return [(each.name, each.new, each.changed, each.gone) for each in report.sources]


def test_a_table_that_is_sorted_grown_or_copied_adds_only_new_rows(synograph, table, stored):
    synograph.load(table("a.csv", "ride,time", RIDES[:8]), wide=True)
    first = stored()
    for name, rows, new in (
        ("a.csv", sorted(RIDES[:8]), 0),
        ("a (1).csv", RIDES[:8], 0),
        ("a (2).csv", RIDES[:9], 1),
        ("a.csv", sorted(RIDES), 11),
    ):
        report = synograph.load(table(name, "ride,time", rows), wide=True)
        assert changes(report) == [("a", new, 0, 0)]
    assert as_rows(stored().values()) == as_rows(RIDES)
    assert first.items() <= stored().items()
    report = synograph.load(table("a.csv", "ride,time", RIDES), wide=True, source="b")
    assert (report.loaded, synograph.property("ride").triples) == (40, 40)


def test_a_sorted_poll_counts_once_and_needs_no_force(synograph, table):
    synograph.load(table("first/poll.csv", "ride,time", RIDES * 5), wide=True)
    in_order = table("sorted/poll.csv", "ride,time", sorted(RIDES * 5))
    for replace in (False, True):
        report = synograph.load(in_order, wide=True, replace=replace)
        assert (report.loaded, report.removed, synograph.property("ride").triples) == (0, 0, 100)


def test_changes_wait_for_the_command_that_the_load_names(synograph, cli, table, stored, tmp_path):
    synograph.load(write_facts(tmp_path / "a.nt", colour={"Red": 1}))
    synograph.load(table("other.csv", "ride,day", [("bus", "Monday")] * 3), row_ids=True)
    synograph.load(table("my poll.csv", "ride,time", RIDES), wide=True)
    before = stored()
    edited = table("my poll.csv", "ride,time", [("tram", "late"), *RIDES[1:10]])
    said = cli("load", edited, "--wide").stderr
    assert "1 changed and 10 gone" in said
    assert stored() == before

    cli(*shlex.split(said.split("`")[1])[1:], "--fast")
    before["my poll#1"] = ["late", "tram"]
    gone = {f"my poll#{number}" for number in range(11, 21)}
    assert stored() == {iri: texts for iri, texts in before.items() if iri not in gone}

    synograph.load(write_facts(tmp_path / "a.nt", colour={"Blue": 1}), replace=True, force=True)
    assert synograph.remove_source("my poll.csv") == 20
    assert [(each.name, each.entities, each.facts) for each in synograph.sources()] == [
        ("other", 3, 6)
    ]
    assert as_rows(stored().values()) == [["Blue"], *[["Monday", "bus"]] * 3]


def test_running_numbers_stay_in_their_table_and_keys_join(synograph, cli, table, stored):
    def sales(month, cash_every):
        rows = [(id, "Card" if id % cash_every else "Cash") for id in range(1, 51)]
        return table(f"sales-{month}.csv", "id,payment", rows)

    cli("load", sales("jan", 2), "--wide")
    said = cli("load", sales("feb", 3), "--wide").stderr
    assert "'payment' joins the property that the source 'sales-jan' began" in said
    assert synograph.property("payment").triples == len(stored()) == 100

    airports = table("airports.csv", "code,size", [("AMS", "large"), ("GRQ", "small")])
    runways = table("runways.csv", "code,size,surface", [("AMS", "large", "asphalt")])
    years = table("years.csv", "year,size", [(2020, "small"), (2021, "small")])
    synograph.load(airports, runways, years, wide=True)
    assert (stored()["AMS"], stored()["2020"]) == (["asphalt", "large"], ["small"])
    assert synograph.remove_source("runways") == 1
    assert stored()["AMS"] == ["large"]

    names = table("names.csv", "id,name", [(1, "Ann"), (2, "Bob")])
    towns = table("towns.csv", "id,town", [(1, "Oslo"), (2, "Oslo")])
    synograph.load(names, towns, wide=True, shared_ids=True)
    assert stored()["1"] == ["Ann", "Oslo"]


def test_a_first_column_that_stops_being_an_id_and_becomes_one_again(synograph, table):
    people = [(name, "bus") for name in ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]]
    for rows in (people, [*people, people[0]], [*people, people[0], ("Ivy", "car")]):
        synograph.load(table("a.csv", "name,ride", rows), wide=True)
        assert synograph.property("ride").triples == len(rows)
    assert synograph.property("name").triples == 10


def test_replace_touches_only_what_the_filters_let_through(synograph, table, stored, tmp_path):
    graph = {"colour": {"Red": 9, "Teal": 1}, "side": {"Left": 9}}
    synograph.load(write_facts(tmp_path / "a.nt", **graph))
    colours = write_facts(tmp_path / "a.nt", colour={"Red": 9}, side={"Up": 1})
    report = synograph.load(colours, replace=True, only="colour")
    assert (report.loaded, report.removed) == (0, 1)
    assert synograph.load(colours, replace=True, language="de").removed == 0

    rows = [("bus", "Ann", "late"), ("car", "Bob", "late"), ("bus", "Cy", "early")]
    synograph.load(table("a.csv", "ride,name,time", rows), row_ids=True)
    swapped = [("bus", "Cy", "late"), ("bus", "Bob", "late"), ("car", "Ann", "late")]
    synograph.load(
        table("a.csv", "ride,name,time", swapped), row_ids=True, only="ride", replace=True
    )
    expected = [("car", "Ann", "late"), ("bus", "Bob", "late"), ("bus", "Cy", "early")]
    assert [stored()[f"a#{number}"] for number in (1, 2, 3)] == list(map(sorted, expected))


def test_an_interrupted_load_is_completed_by_a_repeat(synograph, server, table, monkeypatch):
    path = table("a.csv", "ride,time", RIDES)
    synograph.load(path, wide=True)
    whole = contents(server)
    server.empty()
    batches = facts._batches

    def interrupted(*arguments):
        yield next(batches(*arguments))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(facts, "BATCH_ROWS", 7)
        patch.setattr(facts, "_batches", interrupted)
        synograph.load(path, wide=True)
    assert synograph.load(path, wide=True).loaded == 34
    assert contents(server) == whole


def test_the_cells_of_a_value_are_kept_as_written(synograph, table):
    def written(text):
        return source_texts(synograph.workspace.database(), [synograph.lookup(text)[0].id])[0]

    rows = [("bus ", "late"), ("bus", " late"), ("Bus\t", "late")]
    synograph.build(table("a.csv", "ride,time", rows), row_ids=True, all_properties=True, fast=True)
    assert written("late") == [" late", "late"]
    rows[0] = '"  bus"', "late"  # which changes no fact
    synograph.load(table("a.csv", "ride,time", rows), row_ids=True)
    assert written("bus") == ["  bus", "bus", "bus ", "Bus", "Bus\t"]
