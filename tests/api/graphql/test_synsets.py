import base64

import pytest
from hypothesis import example as explicit
from hypothesis import given
from hypothesis import strategies as st

from synograph.api.graphql.connections import decode_cursor
from synograph.core.errors import InputError
from tests.docs.manual import fenced


def test_a_text_leads_to_its_synset_and_the_id_leads_back(ask):
    fields = "id label property { name categorical } members { totalCount nodes { text count } }"
    (synset,) = ask(f'{{ synsets(text: "asphalt", property: "runwaySurface") {{ {fields} }} }}')[
        "synsets"
    ]
    assert synset["property"] == {"name": "runwaySurface", "categorical": True}
    assert synset["members"]["nodes"][0] == {"text": "Asphalt", "count": 20}
    assert ask(f"query($id: ID!) {{ synset(id: $id) {{ {fields} }} }}", id=synset["id"]) == {
        "synset": synset
    }


def test_what_does_not_exist_is_null_or_empty(ask):
    data = ask(
        '{ synset(id: "x") { id } property(name: "x") { iri } synsets(text: "xyzzy") { id } }'
    )
    assert data == {"synset": None, "property": None, "synsets": []}


def test_pages_of_synsets_cover_the_property_once(ask, example):
    query = """query($after: String) { property(name: "dbo:runwaySurface") {
        synsets(first: 3, after: $after) {
            edges { node { id } } pageInfo { hasNextPage endCursor }
        }
    } }"""
    ids, info = [], {"hasNextPage": True, "endCursor": None}
    while info["hasNextPage"]:
        page = ask(query, after=info["endCursor"])["property"]["synsets"]
        ids += (edge["node"]["id"] for edge in page["edges"])
        info = page["pageInfo"]
    assert ids == [synset.id for synset in example.synsets("runwaySurface")]


def test_properties_are_filtered_and_paged(ask, example):
    query = """query($after: String) { properties(categorical: true, first: 4, after: $after) {
        totalCount nodes { iri } pageInfo { endCursor } } }"""
    first = ask(query)["properties"]
    second = ask(query, after=first["pageInfo"]["endCursor"])["properties"]
    expected = [each.iri for each in example.properties(categorical=True)]
    assert [node["iri"] for node in first["nodes"] + second["nodes"]] == expected
    assert first["totalCount"] == second["totalCount"] == len(expected)


@pytest.mark.parametrize("first", [1, 3, 9])
def test_a_nested_query_takes_the_same_bolt_queries_at_any_page_size(ask, bolt_queries, first):
    query = """query($n: Int) { properties(categorical: true, first: $n) { nodes {
        synsets(first: $n) { nodes { property { triples } members(first: $n) { nodes {
            examples(first: $n) { name } links(first: $n) { totalCount }
        } } } }
    } } }"""
    ask(query, n=first)
    assert sorted(bolt_queries) == [
        "members/examples",
        "members/links",
        "properties/page",
        "synsets/by_property",
    ]


def test_a_member_gives_its_entities_and_the_reasons_for_its_links(ask, server):
    (synset,) = ask("""{ synsets(text: "Blue", property: "colourName", first: 1) {
        members { nodes {
            text examples(first: 2) { iri name } links { nodes { weight reasons member { text } } }
        } }
    } }""")["synsets"]
    members = {member["text"]: member for member in synset["members"]["nodes"]}
    for one, other in (("Blue", "blue"), ("blue", "Blue")):
        links = {link["member"]["text"]: link for link in members[one]["links"]["nodes"]}
        assert links.keys() <= members.keys()
        assert links[other]["reasons"]
        assert 0 < links[other]["weight"] <= 1
    owners = server.cypher("MATCH (e)-[:HAS]->(:Value {text: 'Blue'}) RETURN e {.iri, .name} AS e")
    examples = members["Blue"]["examples"]
    assert len(examples) == 2
    assert all(example in [row["e"] for row in owners] for example in examples)


def test_expressions_are_apart_from_members_and_lead_back_to_their_synset(ask):
    query = """query($text: String!) { synsets(text: $text, property: "runwaySurface") {
        id members { nodes { text } } expressions(first: 2) { nodes { text score origin } } } }"""
    (synset,) = ask(query, text="Asphalt/Concrete")["synsets"]
    expressions = synset["expressions"]["nodes"]
    assert 1 >= expressions[0]["score"] >= expressions[-1]["score"] > 0
    for expression in expressions:
        assert expression["origin"]
        assert {"text": expression["text"]} not in synset["members"]["nodes"]
        assert ask(query, text=expression["text"])["synsets"] == [synset]


def test_the_manuals_queries_find_something(ask):
    queries = fenced("graphql", "docs/api.md")
    assert queries
    assert all(all(ask(query).values()) for query in queries)


@given(st.text() | st.binary().map(lambda data: base64.urlsafe_b64encode(data).decode()))
@explicit(base64.urlsafe_b64encode(b'[18446744073709551615, "a"]').decode())
@explicit(base64.urlsafe_b64encode(rb'[1, "\ud800"]').decode())
def test_a_made_up_cursor_is_the_callers_mistake(cursor):
    with pytest.raises(InputError):
        decode_cursor(cursor, int, str)


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ('{ synsets(text: "a", property: "nothing") { id } }', "NOT_FOUND"),
        ("{ properties(first: -1) { totalCount } }", "BAD_INPUT"),
        ('{ properties(after: "rubbish") { totalCount } }', "BAD_INPUT"),
        ("{ properties { nothing } }", "INVALID_QUERY"),
        ("{ properties {", "INVALID_QUERY"),
        ("query($text: String!) { synsets(text: $text) { id } }", "INVALID_QUERY"),
        ("query A { __typename } query B { __typename }", "INVALID_QUERY"),
    ],
)
def test_a_mistake_has_a_code(client, query, code):
    (error,) = client.post("/graphql", json={"query": query}).json()["errors"]
    assert error["extensions"]["code"] == code
