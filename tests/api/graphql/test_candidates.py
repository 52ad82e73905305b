from tests.api.calls import post

CANDIDATES = """query($text: String!, $property: String) {
    candidates(text: $text, property: $property, first: 3) { score reasons values synset { label } }
}"""


def test_candidates_are_ranked_in_one_property_or_in_all(ask, client):
    for property in ("runwaySurface", None):
        best, *rest = ask(CANDIDATES, text="asphalt strip", property=property)["candidates"]
        assert "Asphalt" in best["synset"]["label"]
        assert all(0.8 > best["score"] >= each["score"] for each in rest)
    assert (
        "Did you mean 'runwaySurface'" in post(client, CANDIDATES, text="a", property="runway").text
    )


def test_a_synset_shows_its_suggestions_and_its_hierarchy(ask):
    query = """{ synsets(text: "Golden Eagles") {
        suggestions { label synset { label } } kinds { reason of { label } }
        broader { label narrowerCount narrower { label } } } }"""
    (golden,) = ask(query)["synsets"]
    assert golden["kinds"] == [{"reason": "shared head", "of": {"label": "Eagles"}}]
    assert golden["broader"][0]["narrower"] == [{"label": "Golden Eagles"}]
    assert {"label": "Eagles", "synset": {"label": "Eagles"}} in golden["suggestions"]
