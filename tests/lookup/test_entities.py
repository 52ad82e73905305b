import random

import pytest

from synograph import Filter
from synograph.core.errors import InputError, NotFoundError
from synograph.lookup import entities
from tests.api.calls import codes, post
from tests.api.conftest import serve  # noqa: F401

JOBS = ["Actress", "actress", "Writer", "Painter", "Actress, singer", "Writer, actress"]
COLOURS = ["Red", "RED", "Green", "Blue"]


def people():
    """Each has none, one or two values of each property."""
    draw = random.Random(1)
    return {
        f"{draw.choice('abcé中𠀀')}{number}": {
            "job": draw.sample(JOBS, draw.randint(1, 2)),
            "colour": draw.sample(COLOURS, draw.randint(0, 2)),
            "shade": draw.sample(["Red", "Ochre"], draw.randint(0, 1)),
        }
        for number in range(120)
    }


PEOPLE = people()


def having(word, parts=True):
    """Worked out from the cells, with no help from the store."""
    return {
        name
        for name, own in PEOPLE.items()
        for cell in own["job"] + own["colour"] + own["shade"]
        if word in (cell.lower().split(", ") if parts else [cell.lower()])
    }


@pytest.fixture
def store(synograph, tmp_path):
    rows = [
        f"{name}\t{property}\t{cell}\n"
        for name, own in PEOPLE.items()
        for property, cells in own.items()
        for cell in cells
    ]
    (tmp_path / "people.tsv").write_text("".join(rows), encoding="utf-8")
    synograph.build(tmp_path / "people.tsv", fast=True)
    synograph.curation.pool("colour", "shade")
    return synograph


def any_of(store, *words, exclude=False):
    return Filter([store.lookup(word)[0].id for word in words], exclude)


def walk(store, *where, **options):
    found, after = [], ""
    while True:
        page = store.entities(*where, first=7, after=after, **options)
        found += (entity.iri for entity in page.entities)
        if not page.has_more:
            assert page.total == len(found)
            return found
        after = found[-1]


def counts(store, property, *where, **options):
    facets = store.facets(property, *where, **options)
    assert [each.count for each in facets] == sorted((each.count for each in facets), reverse=True)
    return {each.synset.label.lower(): each.count for each in facets}


def test_filters_pages_and_facets_agree_with_the_facts(store, monkeypatch):
    red, no_writer = any_of(store, "red"), any_of(store, "writer", exclude=True)
    either = any_of(store, "singer", "painter")
    selections = {
        (): set(PEOPLE),
        (red,): having("red"),
        (no_writer,): set(PEOPLE) - having("writer"),
        (red, either, no_writer): having("red")
        & (having("singer") | having("painter")) - having("writer"),
        (Filter([]),): set(),
    }
    # Entity by entity, and then from the property's index.
    for facts_per_entity in (0, 1000):
        store.reader.explorer = entities.Explorer(store.workspace.database)
        monkeypatch.setattr(entities, "FACTS_PER_ENTITY", facts_per_entity)
        for where, expected in reversed(selections.items()):
            assert walk(store, *where) == sorted(expected)
            for property, words in (
                ("job", "actress writer painter singer"),
                ("shade", "red green blue ochre"),
            ):
                wanted = {word: len(having(word) & expected) for word in words.split()}
                assert counts(store, property, *where) == {w: n for w, n in wanted.items() if n}

    assert set(walk(store, any_of(store, "actress"), parts=False)) == having("actress", False)
    assert counts(store, "job", red, parts=False) == {
        cell.lower(): len(having(cell.lower(), False) & having("red")) for cell in JOBS
    }

    name = min(having("singer") - having("writer") - having("painter"))
    assert store.entity(name).name == name
    labels = {synset.label.lower() for synset in store.synsets_of(name, "job")}
    assert labels == {"actress", "singer", "actress, singer"}


def test_answers_follow_decisions_and_loads(store, tmp_path):
    green, blue = any_of(store, "green"), any_of(store, "blue")
    assert set(walk(store, green)) == having("green")
    assert counts(store, "colour")["green"] == len(having("green"))

    label = store.curation.join("Green", "Blue", "colour").synsets[0].label.lower()
    both = having("green") | having("blue")
    assert set(walk(store, green)) == set(walk(store, blue)) == both  # one id is retired
    assert counts(store, "colour")[label] == len(both)

    (tmp_path / "new.tsv").write_text("zed\tshade\tRed\n")
    red = any_of(store, "red")
    assert "zed" not in walk(store, red)
    store.load(tmp_path / "new.tsv")
    assert "zed" in walk(store, red)

    with pytest.raises(NotFoundError):
        store.entities(Filter(["0123"], exclude=True))
    with pytest.raises(InputError):
        store.facets("job", first=-1)


def test_graphql_has_it_all(store, serve):  # noqa: F811
    client, singer = serve(store), store.lookup("singer")[0].id
    query = """query ($id: ID!, $where: [Filter!]!, $after: String) {
      entities(where: $where, first: 3, after: $after) {
        totalCount pageInfo { endCursor }
        nodes { iri synsets(property: "job", parts: false) { parts { label } } }
      }
      synset(id: $id) { entities { totalCount } alone: entities(parts: false) { totalCount } }
      facets(property: "shade", where: $where, first: 1) { count synset { label } }
      entity(iri: "nobody") { name }
      property(name: "shade") { pool { name } }
    }"""
    data = post(client, query, id=singer, where=[{"anyOf": [singer]}]).json()["data"]
    singers = sorted(having("singer"))
    assert [node["iri"] for node in data["entities"]["nodes"]] == singers[:3]
    listed = data["entities"]["nodes"][0]["synsets"]
    assert {"label": "singer"} in [part for synset in listed for part in synset["parts"]]
    assert data["synset"] == {"entities": {"totalCount": len(singers)}, "alone": {"totalCount": 0}}
    assert data["facets"][0]["count"] == len(having("red") & having("singer"))
    assert data["entity"] is None
    assert data["property"]["pool"] == [{"name": "colour"}, {"name": "shade"}]

    after = data["entities"]["pageInfo"]["endCursor"]
    more = post(client, query, id=singer, where=[{"anyOf": [singer]}], after=after).json()["data"]
    assert [node["iri"] for node in more["entities"]["nodes"]] == singers[3:6]
    assert codes(post(client, query, id=singer, where=[{"anyOf": ["x"]}])) == {"NOT_FOUND"}

    # Neither an empty list nor one within a filter slips past the limits.
    nested = "{ entities(where: [], first: 1000) { nodes { synsets { parts { label } } } } }"
    assert codes(post(client, nested)) == {"LIMIT_EXCEEDED"}
    many = [{"anyOf": [str(number) for number in range(600)]}]
    assert codes(post(client, query, id=singer, where=many)) == {"LIMIT_EXCEEDED"}


def test_a_filter_names_texts_and_an_entity_gives_all_its_values(store, serve, tmp_path):  # noqa: F811
    either = Filter(property="shade", texts=["greens", "BLUE"])
    assert set(walk(store, either)) == having("green") | having("blue")
    assert counts(store, "job", either) == counts(store, "job", any_of(store, "green", "blue"))
    with pytest.raises(NotFoundError, match="custard"):
        store.entities(Filter(property="job", texts="custard", exclude=True))
    with pytest.raises(InputError, match="needs a `property`"):
        Filter(texts="red")

    (tmp_path / "new.tsv").write_text("zed\tshade\tRed\nzed\tcolour\tRED\nzed\tmotto\tOnward\n")
    store.load(tmp_path / "new.tsv")
    assert [each.text for each in store.values_of("zed", "shade")] == ["RED", "Red"]
    query = """query ($where: [Filter!]!, $after: String) {
      entities(where: $where) { totalCount }
      entity(iri: "zed") { values(first: 2, after: $after) {
        totalCount pageInfo { endCursor } nodes { property { name } text synset { label } } } }
    }"""
    client, where = serve(store), [{"property": "colour", "texts": ["red"]}]
    data = post(client, query, where=where).json()["data"]
    assert data["entities"]["totalCount"] == len(having("red")) + 1
    values = data["entity"]["values"]
    assert values["totalCount"] == 3
    assert values["nodes"] == [
        {"property": {"name": "colour"}, "text": "RED", "synset": {"label": "Red"}},
        {"property": {"name": "motto"}, "text": "Onward", "synset": None},
    ]
    rest = post(client, query, where=where, after=values["pageInfo"]["endCursor"]).json()["data"]
    assert [each["text"] for each in rest["entity"]["values"]["nodes"]] == ["Red"]
    assert codes(post(client, query, where=[{"property": "colour"}])) == {"BAD_INPUT"}


def test_a_part_that_is_itself_a_list_is_followed(synograph, tmp_path, monkeypatch):
    cells = {"a": "Red White and Blue", "b": "Red White", "c": "White", "d": "Blue", "e": "Red"}
    rows = (f"{name}\tcolour\t{cell}\n" for name, cell in cells.items())
    (tmp_path / "a.tsv").write_text("".join(rows))
    synograph.build(tmp_path / "a.tsv", all_properties=True, fast=True)
    synograph.curation.set_parts("Red White", ["Red", "White"], "colour")
    synograph.curation.set_parts("Red White and Blue", ["Red White", "Blue"], "colour")
    white = Filter(property="colour", texts="white")
    assert walk(synograph, white) == ["a", "b", "c"]
    assert walk(synograph, white, parts=False) == ["c"]
    assert "White" in [each.label for each in synograph.synsets_of("a")]
    for facts_per_entity in (0, 1000):
        synograph.reader.explorer = entities.Explorer(synograph.workspace.database)
        monkeypatch.setattr(entities, "FACTS_PER_ENTITY", facts_per_entity)
        assert counts(synograph, "colour", white) == {"white": 3, "red": 2, "blue": 1}
