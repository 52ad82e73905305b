import pytest
from hypothesis import given
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families

from synograph.api.http.endpoint import GRAPHQL_JSON, JSON, media_type_for, parse_parameters
from synograph.api.http.revisions import Revision
from synograph.core.errors import StoreError, SynographError
from synograph.graph import synsets
from tests.api.calls import codes, post

LOOKUP = 'query($text: String!) { synsets(text: $text, property: "country") { label } }'


@pytest.mark.parametrize(
    "body",
    [b"", b"[]", b"\xff", b"[" * 100_000, rb'{"query": "\ud800"}', b'[{"query": "{a}"}]'],
    ids=["empty", "list", "not UTF-8", "deep", "surrogate", "batch"],
)
def test_a_body_that_is_no_request_is_explained(client, body):
    response = client.post("/graphql", content=body, headers={"Content-Type": JSON})
    assert (response.status_code, codes(response)) == (400, {"BAD_REQUEST"})


@given(st.binary() | st.text().map(lambda text: f'{{"query": {text}}}'.encode()))
def test_any_body_is_read_or_refused(body):
    try:
        assert isinstance(parse_parameters(body).query, str)
    except SynographError as error:
        assert error.code == "BAD_REQUEST"


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("", JSON),
        ("*/*", JSON),
        (f"{GRAPHQL_JSON}; charset=utf-8, {JSON};q=0.9", GRAPHQL_JSON),
        (f"{GRAPHQL_JSON};q=0.5, {JSON}", JSON),
        (f"{GRAPHQL_JSON};q=nonsense", JSON),
    ],
)
def test_the_accept_header_chooses_the_type(accept, chosen):
    assert media_type_for(accept) == chosen


def test_a_browser_gets_graphiql(client):
    assert "GraphiQL" in client.get("/graphql", headers={"Accept": "text/html"}).text


@pytest.mark.parametrize(
    ("fault", "code"), [(KeyError, "INTERNAL_ERROR"), (StoreError, "STORE_ERROR")]
)
def test_a_fault_is_logged_and_masked(client, monkeypatch, caplog, fault, code):
    def fail(*_):
        raise fault("a private path")

    monkeypatch.setattr(synsets, "by_text", fail)
    response = post(client, LOOKUP, text="France")
    assert codes(response) == {code}
    assert "private" not in response.text
    assert "a private path" in caplog.text
    assert caplog.records[0].args[0] in response.text  # the reference
    monkeypatch.undo()
    assert codes(post(client, LOOKUP, text="France")) == set()  # the failure was not cached


def test_a_repeated_request_and_a_known_property_cost_no_query(ask, bolt_queries):
    france = ask(LOOKUP, text="France")
    assert ask(LOOKUP, text="Germany") != france
    assert ask(LOOKUP, text="France") == france
    assert bolt_queries == ["properties/named", "synsets/by_text", "synsets/by_text"]


def test_the_cache_is_bounded():
    revision = Revision(1, answer_bytes=100_000)
    questions = [b"%d" % number for number in range(1000)]
    for question in questions:
        revision.remember(question, b"a" * 1000)
    assert 50 < sum(revision.recall(question) is not None for question in questions) < 100
    assert revision.recall(questions[-1])


def test_health_reports_the_revision(client, example):
    assert client.get("/health").json() == {
        "status": "ok",
        "revision": example.revision(),
    }


def test_metrics_count_requests_and_errors(client):
    def sample(name, **labels):
        families = text_string_to_metric_families(client.get("/metrics").text)
        samples = (each for family in families for each in family.samples)
        return sum(each.value for each in samples if (each.name, each.labels) == (name, labels))

    def counts():
        return (
            sample("synograph_requests_total", route="/graphql", status="200"),
            sample("synograph_requests_total", route="other", status="404"),
            sample("synograph_errors_total", code="INVALID_QUERY"),
        )

    before = counts()
    post(client, "{")
    client.get("/a-path-that-must-not-become-a-label")
    assert counts() == tuple(count + 1 for count in before)
    assert sample("synograph_store_up") == 1
