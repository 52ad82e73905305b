from tests.api.calls import codes, post
from tests.facts import write_facts

RESOLVE = """query($texts: [String!]!, $property: String!) {
    resolve(texts: $texts, property: $property) { score synset { label } } }"""


def labels(matches):
    return [match and match["synset"]["label"] for match in matches]


def test_each_text_is_answered_in_its_place(ask):
    texts = ["Asphalt", "custard", "CONCRETE & ASPHALT", "", "Ashpalt", "Asphalt"]
    matches = ask(RESOLVE, texts=texts, property="runwaySurface")["resolve"]
    assert labels(matches) == ["Asphalt", None, "Asphalt/Concrete", None, "Asphalt", "Asphalt"]
    assert 1 == matches[0]["score"] > matches[2]["score"] > matches[4]["score"] > 0.5


def test_a_thousand_texts_take_as_many_bolt_queries_as_one(ask, bolt_queries):
    ask(RESOLVE, texts=["GRASS "], property="runwaySurface")
    bolt_queries.clear()
    ask(RESOLVE, texts=["Water"], property="runwaySurface")
    for_one = bolt_queries.copy()
    bolt_queries.clear()
    texts = [f"{' ' * (number // 40)}grass{' ' * (number % 40)}" for number in range(1000)]
    matches = ask(RESOLVE, texts=texts, property="runwaySurface")["resolve"]
    assert labels(matches) == ["Grass"] * 1000
    assert bolt_queries == for_one


def test_too_many_or_too_long_texts_are_refused(client, bolt_queries):
    field = 'resolve(texts: $texts, property: "country") { score }'
    twice = f"query($texts: [String!]!) {{ a: {field} b: {field} }}"
    refused = [
        post(client, RESOLVE, texts=["a"] * 1001, property="country"),
        post(client, RESOLVE, texts=["a" * 1001], property="country"),
        post(client, twice, texts=["a"] * 501),
    ]
    assert [codes(each) for each in refused] == [{"LIMIT_EXCEEDED"}] * 3
    assert bolt_queries == []


def test_a_property_without_synsets_is_explained(client):
    assert codes(post(client, RESOLVE, texts=["a"], property="nothing")) == {"NOT_FOUND"}
    assert "not been mined" in post(client, RESOLVE, texts=["5"], property="elevation").text


def test_what_only_looks_like_a_value_resolves_to_nothing(synograph, serve, tmp_path):
    facts = write_facts(tmp_path / "a.nt", kind={"male": 40, "Division II": 30, "paved": 20})
    synograph.build(facts, all_properties=True, fast=True)
    texts = ["female", "Division III", "unpaved", "not paved", "Males", "Division 2"]
    matches = post(serve(synograph), RESOLVE, texts=texts, property="kind").json()["data"]
    assert labels(matches["resolve"]) == [None, None, None, None, "male", "Division II"]
