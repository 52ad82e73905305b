import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from graphql import build_client_schema, get_introspection_query
from hypothesis import given
from hypothesis import strategies as st

from synograph.api.errors import InvalidQueryError, LimitError
from synograph.api.graphql import execution
from synograph.api.graphql.cost import find_operation, plan
from synograph.api.graphql.documents import read_document
from synograph.api.http.guards import RateLimiter
from synograph.api.limits import MAX_BODY_BYTES
from synograph.graph import synsets
from tests.api.calls import codes, post


def nested(turns, first=1):
    way_in = f"synsets(first: {first}) {{ nodes {{ property {{ " * turns
    return f'{{ property(name: "country") {{ {way_in} name {"} } } " * turns} }} }}'


def chained(count, body):
    """Fragments F0 to Fcount, where NEXT in the body spreads the following one."""
    links = (
        f"fragment F{number} on Property {{ {body.replace('NEXT', f'...F{number + 1}')} }}"
        for number in range(count)
    )
    last = f"fragment F{count} on Property {{ name }}"
    return " ".join(['{ property(name: "country") { ...F0 } }', *links, last])


def numbered(count, text):
    return " ".join(text.replace("#", str(number)) for number in range(count))


TOO_MUCH = {
    "tokens": ("{ " + "__typename " * 6000 + "}", "tokens"),
    "comments": ("#\n" * 6000 + "{ __typename }", "comments"),
    "brackets": ("{ a(b: " + "[" * 2000 + "]" * 2000 + ") }", "deeply"),
    "depth": (nested(7), "levels"),
    "depth by fragments": (chained(7, "synsets(first: 1) {nodes {property { NEXT }}}"), "levels"),
    "aliases": ("{ " + numbered(51, "a#: __typename") + " }", "aliases"),
    "aliases by fragments": (chained(6, "a: name NEXT NEXT"), "aliases"),
    "repeats": ("{ " + 'synsets(text: "a") { id } ' * 51 + "}", "repeats"),
    "repeats in an unused fragment": (
        "{ __typename } fragment F on Synset { " + "id " * 900 + "}",
        "repeats",
    ),
    "doubling fragments": (chained(19, "NEXT NEXT"), "repeats"),
    "a long chain": (chained(400, "NEXT"), "levels of fragments"),
    "fields": (
        "{ " + numbered(40, 'a#: synset(id: "") { ' + "id " * 30 + "}") + " }",
        "1,000 fields",
    ),
    "page size": ("{ properties(first: 1001) { totalCount } }", "`first`"),
    "text length": ('{ synsets(text: "' + "a" * 1001 + '") { id } }', "characters"),
    "cost": (nested(2, first=1000), "records"),
    "cost by default sizes": (nested(3, first="null"), "records"),
    "cost by fragments": (chained(3, "synsets { nodes { property { NEXT } } }"), "records"),
    "cost below members": (
        "{ properties { nodes { synsets { nodes { members { nodes { examples { name }}}}}}}}",
        "records",
    ),
}


@pytest.mark.parametrize(("query", "word"), TOO_MUCH.values(), ids=TOO_MUCH)
def test_too_much_is_refused_before_the_store_is_read(client, bolt_queries, query, word):
    response = post(client, query)
    assert codes(response) == {"LIMIT_EXCEEDED"}
    assert word in response.json()["errors"][0]["message"]
    assert bolt_queries == []


@pytest.mark.parametrize(("text", "first"), [("a" * 1001, 1), ("a", 1001)], ids=["text", "first"])
def test_variables_are_limited_each_time(client, text, first):
    query = "query($text: String!, $first: Int) { synsets(text: $text, first: $first) { id } }"
    assert codes(post(client, query, text="a" * 1000, first=1000)) == set()
    assert codes(post(client, query, text=text, first=first)) == {"LIMIT_EXCEEDED"}


@pytest.mark.parametrize(
    "query",
    [
        "{ ...A } fragment A on Query { ...B } fragment B on Query { ...A }",
        "{ __schema { types { fields { type { fields { type { fields { name } } } } } } } }",
    ],
    ids=["cycle", "introspection in circles"],
)
def test_a_query_that_runs_in_circles_is_invalid(client, query):
    assert codes(post(client, query)) == {"INVALID_QUERY"}


def test_ordinary_queries_pass(ask):
    introspection = ask(get_introspection_query(input_value_deprecation=True))
    assert "synsets" in build_client_schema(introspection).query_type.fields
    synset = "label members { nodes { text count } } expressions { nodes { text } }"
    everything = ask(
        "{ properties(first: 1000) { nodes { synsets { nodes { " + synset + "} } } } }"
    )
    assert any(each["synsets"]["nodes"] for each in everything["properties"]["nodes"])
    assert ask(nested(6))["property"]
    assert ask("""{ property(name: "country") { synsets { nodes { members { nodes {
        examples { name } links { nodes { reasons } } } } } } } }""")["property"]


def cost(query):
    document = read_document(query)
    return plan(document, find_operation(document, None), {}).cost


@given(st.lists(st.integers(1, 1000), min_size=1, max_size=5), st.data())
def test_cost_multiplies_down_the_levels_however_they_are_written(sizes, data):
    body, fragments, expected = "name", "", 0
    for number, size in enumerate(sizes):
        body = f"synsets(first: {size}) {{ nodes {{ property {{ {body} }} }} }}"
        expected = size * (1 + expected)
        match data.draw(st.sampled_from(["plain", "inline", "typed", "named"])):
            case "inline":
                body = f"... {{ {body} }}"
            case "typed":
                body = f"... on Property {{ {body} }}"
            case "named":
                fragments += f"fragment F{number} on Property {{ {body} }}"
                body = f"...F{number}"
    assert cost(f'{{ property(name: "a") {{ {body} }} }} {fragments}') == 1 + expected


@pytest.mark.parametrize("streamed", [False, True])
def test_a_body_is_limited_whether_or_not_its_size_is_declared(client, streamed):
    def send(size):
        body = b'{"query": "{ __typename }"}'.ljust(size)
        content = iter([body[:100], body[100:]]) if streamed else body
        return client.post(
            "/graphql", content=content, headers={"Content-Type": "application/json"}
        )

    assert send(MAX_BODY_BYTES).status_code == 200
    refused = send(MAX_BODY_BYTES + 1)
    assert (refused.status_code, codes(refused)) == (413, {"LIMIT_EXCEEDED"})


def test_a_request_that_waits_ends_at_its_time_out(example, serve, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(synsets, "by_text", lambda *_: released.wait())
    response = post(serve(example, timeout=0.2), '{ synsets(text: "a") { id } }')
    released.set()
    assert (response.status_code, codes(response)) == (504, {"TIMEOUT"})


def test_an_endless_answer_ends_at_its_time_out_and_holds_up_no_other(example, serve, monkeypatch):
    check, begun, other_answered = execution._check_limits, threading.Event(), threading.Event()

    def hold_the_first(context):
        if not begun.is_set():
            begun.set()
            waits.append(other_answered.wait(60))
        check(context)

    waits = []
    monkeypatch.setattr(execution, "_check_limits", hold_the_first)
    client = serve(example, timeout=2, max_cost=10**15)
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(post, client, nested(6, first=100))
        assert begun.wait(60)
        assert post(client, "{ __typename }").status_code == 200
        assert waits == []
        other_answered.set()
    assert (endless.result().status_code, codes(endless.result())) == (504, {"TIMEOUT"})


def test_a_client_over_its_rate_is_told_when_to_return(example, serve):
    client = serve(example, rate_limit=0.01)
    assert post(client, "{ __typename }").status_code == 200
    refused = post(client, "{ __typename }")
    assert (refused.status_code, codes(refused)) == (429, {"RATE_LIMITED"})
    assert 1 <= int(refused.headers["Retry-After"]) <= 100
    assert client.get("/health").status_code == 200


def test_each_client_has_a_burst_of_its_own_which_refills(monkeypatch):
    now = 100.0
    monkeypatch.setattr("synograph.api.http.guards.monotonic", lambda: now)
    limiter = RateLimiter(4)

    def admitted(client):
        return sum(limiter.admit(client) == 0 for _ in range(100))

    assert (admitted("one"), admitted("another")) == (40, 40)
    now += 2
    assert admitted("one") == 8


def test_a_remembered_plan_lets_nothing_through():
    document = read_document(
        "query ($text: String!, $first: Int) { synsets(text: $text, first: $first) { id } }"
    )

    def cost(**variables):
        return plan(document, find_operation(document, None), variables).cost

    assert [cost(text="a", first=1), cost(text="b", first=7), cost(text="c", first=1)] == [1, 7, 1]
    with pytest.raises(LimitError):
        cost(text="a" * 1001, first=1)
    for wrong in ({"text": 1, "first": 1}, {"text": "a", "first": True}, {"first": 1}):
        with pytest.raises(InvalidQueryError):
            cost(**wrong)
