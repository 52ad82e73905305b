import hashlib
import json

import pytest

from tests.api.calls import codes
from tests.facts import write_facts

SURFACE = "http://dbpedia.org/ontology/runwaySurface"
OPENREFINE = {"Origin": "http://127.0.0.1:3333", "Sec-Fetch-Site": "same-site"}


@pytest.fixture
def client(example, serve):
    return serve(example, reconcile=True)


def send(client, *queries, headers=None):
    batch = {f"q{number}": query for number, query in enumerate(queries)}
    return client.post("/reconcile", data={"queries": json.dumps(batch)}, headers=headers)


def verdicts(response):
    return [
        [(candidate["name"], candidate["match"]) for candidate in answer["result"]]
        for answer in response.json().values()
    ]


def test_it_is_off_unless_asked_for(example, serve):
    assert serve(example).get("/reconcile").status_code == 404


def test_a_client_can_follow_the_manifest_to_every_service_from_another_origin(client):
    def get(url, **parameters):
        response = client.get(url, params=parameters or None, headers=OPENREFINE)
        assert response.status_code == 200
        assert response.headers["access-control-allow-origin"] == "*"
        return response

    def suggest(kind, **parameters):
        service = manifest["suggest"][kind]
        return get(service["service_url"] + service["service_path"], **parameters).json()["result"]

    manifest = get("/reconcile").json()
    assert "0.2" in manifest["versions"]
    assert {"id": SURFACE, "name": "runwaySurface"} in manifest["defaultTypes"]
    assert [each["id"] for each in suggest("type", prefix="Surf")] == [SURFACE]
    first, *rest = suggest("entity", prefix="asp", type=SURFACE)
    assert first["name"] == "Asphalt"
    assert suggest("entity", prefix="asp", type=SURFACE, cursor=1) == rest
    assert suggest("entity", prefix=first["id"]) == [first]
    assert "Asphlat" in get(manifest["preview"]["url"].replace("{{id}}", first["id"])).text

    found = get("/reconcile", queries=json.dumps({"a": {"query": first["id"]}})).json()
    assert [(each["id"], each["score"]) for each in found["a"]["result"]] == [(first["id"], 100)]
    asking = OPENREFINE | {"Access-Control-Request-Method": "POST"}
    assert client.options("/reconcile", headers=asking).status_code == 200


def test_a_column_is_matched_to_its_type(client):
    texts = ["Asphlat", "CONCRETE & ASPHALT", "Ashpalt", "runway", "custard", " ", "a" * 5000, 5]
    queries = ({"query": text, "type": SURFACE, "type_strict": "should"} for text in texts)
    assert verdicts(send(client, *queries)) == [
        [("Asphalt", True)],
        [("Asphalt/Concrete", True)],
        [("Asphalt", True)],
        [("Grass", False)],
        *[[]] * 4,
    ]


def test_without_a_type_the_candidates_tell_it(client):
    (answer,) = send(client, {"query": "ASPH", "limit": 3}).json().values()
    assert answer["result"][0]["type"] == [{"id": SURFACE, "name": "runwaySurface"}]


def test_a_look_alike_or_a_text_with_two_meanings_is_never_a_match(synograph, serve, tmp_path):
    markup = "<script>alert(1)</script>"
    values = {"one": {"female": 9, "E": 5, markup: 1}, "two": {"E": 2, "汉族": 1}}
    synograph.build(write_facts(tmp_path / "a.nt", **values), all_properties=True, fast=True)
    client = serve(synograph, reconcile=True)
    queries = [{"query": "femal", "type": "two"}, {"query": "fem"}, {"query": "E", "limit": 1}]
    assert verdicts(send(client, *queries)) == [[], [("female", False)], [("E", False)]]

    unescaped = 'queries={"q": {"query": "汉族"}}'.encode()
    assert verdicts(client.post("/reconcile", content=unescaped)) == [[("汉族", True)]]

    (synset,) = synograph.lookup(markup)
    page = client.get("/reconcile/preview", params={"id": synset.id})
    assert "&lt;script&gt;" in page.text
    assert "<script" not in page.text


@pytest.mark.parametrize(
    ("path", "parameters", "status"),
    [
        ("", {"queries": "{"}, 400),
        ("", {"queries": "[]"}, 400),
        ("", {"queries": r'{"q": {"query": "\ud800"}}'}, 400),
        ("", {"queries": '{"q": {"query": "a", "limit": -1}}'}, 400),
        ("", {"queries": '{"q": {"query": "a", "type": "nothing"}}'}, 404),
        ("", {"queries": json.dumps({n: {} for n in range(101)})}, 413),
        ("/suggest/entity", {"prefix": "a", "cursor": "-1"}, 400),
        ("/suggest/entity", {"prefix": "a" * 1001}, 400),
        ("/preview", {"id": "nothing"}, 404),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_has_a_status_that_another_origin_can_read(client, path, parameters, status):
    response = client.get(f"/reconcile{path}", params=parameters, headers=OPENREFINE)
    assert (response.status_code, len(codes(response))) == (status, 1)
    assert response.headers["access-control-allow-origin"] == "*"


def test_a_private_server_shows_strangers_a_bare_manifest(example, serve):
    client = serve(example, reconcile=True, private=True, token="secret")
    manifest = client.get("/reconcile").json()
    assert (manifest["defaultTypes"], manifest["authentication"]["in"]) == ([], "header")
    assert send(client, {"query": "Grass"}).status_code == 401
    for path in ("suggest/entity", "suggest/type", "preview"):
        assert client.get(f"/reconcile/{path}").status_code == 401
    for token in ("Bearer secret", "secret"):
        answer = send(client, {"query": "Grass"}, headers={"Authorization": token})
        assert verdicts(answer) == [[("Grass", True)]]


def test_a_key_in_the_address_opens_a_private_service_and_nothing_else(example, serve):
    client = serve(example, reconcile=True, private=True, token="secret")
    key = hashlib.sha256(b"secret").hexdigest()
    manifest = client.get(f"/reconcile/key/{key}").json()
    assert manifest["defaultTypes"] and "authentication" not in manifest
    service = manifest["suggest"]["entity"]
    found = client.get(service["service_url"] + service["service_path"], params={"prefix": "gras"})
    preview = manifest["preview"]["url"].replace("{{id}}", found.json()["result"][0]["id"])
    assert "Grass" in client.get(preview).text
    assert client.get("/reconcile/key/secret").status_code == 401
    assert client.get("/metrics", headers={"Authorization": f"Bearer {key}"}).status_code == 401


def test_only_the_largest_types_are_offered_at_first(synograph, serve, tmp_path):
    facts = write_facts(tmp_path / "a.nt", **{f"p{n}": {"red": n} for n in range(1, 13)})
    synograph.build(facts, all_properties=True, fast=True)
    types = serve(synograph, reconcile=True).get("/reconcile").json()["defaultTypes"]
    assert [each["name"] for each in types] == [f"p{n}" for n in range(12, 2, -1)]


def test_graphql_stays_closed_to_other_origins(client):
    assert client.get("/graphql?query={__typename}", headers=OPENREFINE).status_code == 403
