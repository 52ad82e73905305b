import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from starlette.testclient import TestClient

from synograph.api.app import create_app
from synograph.api.backend import Backend
from synograph.api.limits import ApiSettings
from synograph.graph.store_node import FORMAT
from synograph.similes.prober import Prober
from tests.facts import write_facts
from tests.similes.small_models import use_small_models, vocabulary

COLD = '{ generateSimile(attribute: "cold", first: 3) { tenor vehicle score sentence task } }'
SYNSETS = '{ synsets(text: "white") { label } }'


class Caller:
    def __init__(self, client):
        self._client = client

    def post(self, query, **variables):
        return self._client.post("/graphql", json={"query": query, "variables": variables}).json()

    def code(self, query):
        errors = self.post(query).get("errors")
        return errors and errors[0]["extensions"]["code"]

    def code_once_loaded(self, query):
        while (code := self.code(query)) == "MODEL_LOADING":
            time.sleep(0.05)
        return code

    def ask(self, query, **variables):
        answer = self.post(query, **variables)
        assert "errors" not in answer
        (field,) = answer["data"].values()
        return field


@pytest.fixture
def serve(synograph, server, monkeypatch):
    """Starts a server with the given settings, on a store that has only its schema."""
    server.cypher(
        "MERGE (store:Store {product: 'synograph'}) "
        "ON CREATE SET store += {format: $format, revision: 0, options: '{}'}",
        format=FORMAT,
    )
    with ExitStack() as stack:

        def start(**settings):
            if "simile_model" not in settings:
                use_small_models(monkeypatch)
            app = create_app(stack.enter_context(Backend(server.store, **settings)))
            return Caller(stack.enter_context(TestClient(app, base_url="http://127.0.0.1")))

        yield start


def interpreting(*tenors):
    fields = (
        f'{each}: interpretSimile(tenor: "{each}", vehicle: "ice") {{ score }}' for each in tenors
    )
    return "{" + " ".join(fields) + "}"


def test_the_first_caller_is_told_to_wait_and_the_answer_is_then_stored(serve, monkeypatch):
    loaded = threading.Event()

    def slowly(self, code, task):
        loaded.wait(30)
        return vocabulary(code, task)

    caller = serve()
    monkeypatch.setattr(Prober, "_load_vocabulary", slowly)
    assert [caller.code(COLD), caller.code(SYNSETS)] == ["MODEL_LOADING", None]
    loaded.set()
    assert caller.code_once_loaded(COLD) is None
    without_model = serve(simile_probing=False)
    found = without_model.ask(COLD)
    assert {"tenor": None, "sentence": "It is as cold as ice.", "task": "GENERATE"}.items() <= next(
        each for each in found if each["vehicle"] == "ice"
    ).items()
    assert without_model.code(interpreting("lake")) == "PROBING_DISABLED"


def test_synsets_are_served_when_the_model_cannot_load(serve, tmp_path):
    caller = serve(simile_model=str(tmp_path))
    assert caller.code_once_loaded(COLD) == "MODEL_UNAVAILABLE"
    assert caller.code(SYNSETS) is None


def test_a_full_queue_refuses_probes_and_holds_up_nothing_else(serve, monkeypatch):
    caller = serve(simile_queue=1)
    caller.code_once_loaded(COLD)
    started, release, run = threading.Event(), threading.Event(), Prober.run

    def held(self, probes):
        started.set()
        release.wait(30)
        return run(self, probes)

    monkeypatch.setattr(Prober, "run", held)
    with ThreadPoolExecutor() as pool:
        same = [pool.submit(caller.ask, interpreting("lake")) for _ in range(2)]
        started.wait(30)
        codes = [caller.code(query) for query in (interpreting("pond"), COLD, SYNSETS)]
        release.set()
    assert codes == ["BUSY", None, None]
    assert same[0].result() == same[1].result() != []


def test_requests_are_capped_in_probes_and_in_what_they_store(serve, server):
    caller = serve(simile_probes_per_request=2, simile_store_limit=1)
    assert caller.code_once_loaded(interpreting("lake", "pond")) is None
    assert len(server.cypher("MATCH (probe:Probe) RETURN probe")) == 1
    assert caller.code(interpreting("sea", "river", "brook")) == "LIMIT_EXCEEDED"
    caller.code(interpreting("well"))  # queued last, so the others are over when it is


@pytest.mark.parametrize("part", ["", 'tenor: "Lake"', 'attribute: "cold"', 'vehicle: "ice"'])
def test_stored_similes_are_paged_best_first(serve, server, part):
    caller = serve()
    with Backend(server.store) as synograph:
        synograph.similes.interpret("lake", "ice")
        synograph.similes.generate("lake", "cold")
        everything = synograph.similes.stored(first=1000)
    query = f"""query($after: String) {{ similes(first: 60, after: $after, {part}) {{
        totalCount nodes {{ sentence score }} pageInfo {{ hasNextPage endCursor }} }} }}"""
    pages = [caller.ask(query)]
    while pages[-1]["pageInfo"]["hasNextPage"]:
        pages.append(caller.ask(query, after=pages[-1]["pageInfo"]["endCursor"]))
    name, _, text = part.lower().replace('"', "").partition(": ")
    expected = [each for each in everything if not part or getattr(each, name) == text]
    assert [node["sentence"] for page in pages for node in page["nodes"]] == [
        e.sentence for e in expected
    ]
    assert [each.score for each in expected] == sorted((e.score for e in expected), reverse=True)
    assert pages[0]["totalCount"] == len(expected) > 60


def test_a_synset_gives_the_similes_about_its_members(serve, server, tmp_path):
    caller = serve()
    with Backend(server.store) as synograph:
        synograph.build(
            write_facts(tmp_path / "facts.nt", colour={"White": 3}), all_properties=True
        )
        best = synograph.similes.generate("wall", "white")[0]
        synograph.similes.generate("lake", "cold")
    (synset,) = caller.ask('{ synsets(text: "White") { similes { nodes { attribute vehicle } } } }')
    assert synset["similes"]["nodes"][0] == {"attribute": "white", "vehicle": best.vehicle}
    assert {node["attribute"] for node in synset["similes"]["nodes"]} == {"white"}


def test_what_a_client_typed_is_listed_only_with_the_token(synograph, tmp_path, monkeypatch):
    use_small_models(monkeypatch)
    synograph.build(write_facts(tmp_path / "a.nt", make={"Zorblat": 30}), fast=True)
    public = {"lake", "the lakes", "ice cream", "she", "Zorblat"}
    private = {"John", "Ann Smith", "my boss", "zorblat##"}
    for tenor in public | private:
        synograph.similes.interpret(tenor, "ice")
    synograph.similes.interpret("wall", "Ann Smith")
    app = create_app(synograph, ApiSettings(token="secret-of-the-server"))
    fields = "(first: 1000) { totalCount nodes { tenor } }"
    query = f'{{ all: similes{fields} some: similes(vehicle: "ice", {fields[1:]} }}'
    with TestClient(app, base_url="http://127.0.0.1") as client:
        for token, shown in (("wrong", public), ("secret-of-the-server", public | private)):
            headers = {"Authorization": f"Bearer {token}"}
            data = client.post("/graphql", json={"query": query}, headers=headers).json()["data"]
            tenors = {name: {each["tenor"] for each in data[name]["nodes"]} for name in data}
            assert tenors == {
                "some": shown,
                "all": shown | ({"wall"} if token != "wrong" else set()),
            }
            assert data["all"]["totalCount"] == len(data["all"]["nodes"])
