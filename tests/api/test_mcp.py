import os
import sys

import anyio
import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from synograph.api.app import create_app
from synograph.api.limits import MAX_BODY_BYTES, ApiSettings
from synograph.api.mcp.server import create_server
from tests.advice.stand_in import EXAM_GROUPS
from tests.advice.surfaces import ADVISED, KNOWN, SURFACES, grouped
from tests.facts import write_facts
from tests.similes.small_models import use_small_models

READS = {"list_properties", "find_values", "count_facets", "find_entities", "complete_simile"}
ADVICE = {"get_questions", "answer_questions"}
ASPHALT = {"property": "runwaySurface", "texts": ["asphalt"]}
TOKEN = {"Authorization": "Bearer sesame"}


def call(server, tool, **arguments):
    """The result, or the text of the error."""

    async def run():
        async with Client(server) as client:
            return await client.call_tool(tool, arguments)

    result = anyio.run(run)
    return result.content[0].text if result.is_error else result.structured_content


def over_http(synograph, headers=None, mode="auto", **settings):
    """The names of the tools, and the result of one."""

    async def run():
        transport = httpx2.ASGITransport(create_app(synograph, ApiSettings(**settings)))
        async with (
            httpx2.AsyncClient(transport=transport, headers=headers) as http,
            Client(
                streamable_http_client("http://127.0.0.1/mcp", http_client=http), mode=mode
            ) as client,
        ):
            tools = {tool.name for tool in (await client.list_tools()).tools}
            return tools, await client.call_tool("count_facets", {"property": "runwaySurface"})

    return anyio.run(run)


def test_the_tools_answer_as_the_facade_does(example):
    server = create_server(example, False, None)
    listed = call(server, "list_properties", containing="SURFACE")["properties"]
    assert [each["name"] for each in listed] == ["runwaySurface"]

    found = call(server, "find_values", text="asphlat", property="runwaySurface")["candidates"]
    expected = example.candidates("asphlat", "runwaySurface")
    assert [(each["synset"], each["score"], each["values"]) for each in found] == [
        (each.synset.id, each.score, each.values) for each in expected
    ]

    facets = call(server, "count_facets", property="runwaySurface", first=1)
    assert (facets["facets"][0]["label"], facets["more"]) == ("Asphalt", True)
    page = call(server, "find_entities", where=[ASPHALT], first=2)
    assert page["total"] == facets["facets"][0]["entities"]
    assert all("runwaySurface" in each["values"] for each in page["entities"])
    by_id = [{"synsets": [found[0]["synset"]]}]
    later = call(server, "find_entities", where=by_id, after=page["entities"][0]["iri"])
    assert later["entities"][0] == page["entities"][1]


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("find_values", {"text": "ice", "property": "runwaySurfac"}, "runwaySurface"),
        ("find_values", {"text": "a" * 2000}, "at most 1000 characters"),
        ("find_entities", {"where": [{"property": "runwaySurface"}]}, "needs `synsets`"),
        ("find_entities", {"where": [{"texts": ["asphalt"]}]}, "property"),
        ("find_entities", {"where": [ASPHALT | {"not": True}]}, "not permitted"),
        ("find_entities", {"where": [ASPHALT | {"texts": ["custard"]}]}, "surely means"),
        ("complete_simile", {"tenor": "lawyer"}, "either an attribute or a vehicle"),
        ("get_questions", {}, "Unknown tool"),
    ],
)
def test_a_mistake_is_explained(example, tool, arguments, said):
    assert said in call(create_server(example, False, None), tool, **arguments)


def test_the_command_speaks_on_standard_input_and_output(example, server):
    arguments = ["-m", "synograph", "mcp", "--store", str(server.store), "--curate"]

    async def run():
        command = StdioServerParameters(
            command=sys.executable, args=arguments, env=dict(os.environ)
        )
        async with Client(command) as client:
            found = await client.call_tool("find_values", {"text": "ASPHALT"})
            return (await client.list_tools()).tools, found.structured_content["candidates"]

    tools, found = anyio.run(run)
    assert {tool.name for tool in tools if tool.description} == READS | ADVICE
    assert found[0]["label"] == "Asphalt"


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_server_has_the_tools_at_mcp(example, mode):
    tools, result = over_http(example, TOKEN, mode, token="sesame", private=True)
    assert (tools, result.structured_content["facets"][0]["label"]) == (READS, "Asphalt")


def test_curating_over_http_takes_the_flag_and_the_token(example):
    assert over_http(example, token="sesame", curate=True)[0] == READS
    assert over_http(example, TOKEN, token="sesame", curate=True)[0] == READS | ADVICE


def test_the_servers_guards_and_limits_apply(example, serve):
    client = serve(example, token="sesame", private=True)
    assert client.post("/mcp", json={}).status_code == 401
    assert client.post("/mcp", headers=TOKEN | {"Origin": "https://a.example"}).status_code == 403
    chunks = iter([b" " * (MAX_BODY_BYTES + 1)])
    assert client.post("/mcp", content=chunks, headers=TOKEN).status_code == 413
    assert "more than 1e-09 seconds" in over_http(example, timeout=1e-9)[1].content[0].text
    small = create_server(example, False, ApiSettings(max_answer=1024))
    assert "Ask for less" in call(small, "find_entities", where=[ASPHALT], first=100)


def test_similes(synograph, monkeypatch):
    use_small_models(monkeypatch)
    server = create_server(synograph, False, None)
    while "Ask again" in (found := call(server, "complete_simile", attribute="cold", first=3)):
        pass
    assert [each["attribute"] for each in found["similes"]] == ["cold"] * 3


@pytest.mark.parametrize("knows_the_exam", [True, False])
def test_the_assistant_advises_like_any_model(synograph, tmp_path, knows_the_exam):
    facts = write_facts(tmp_path / "facts.nt", runwaySurface=SURFACES)
    synograph.build(facts, fast=True, all_properties=True)
    mined, server = grouped(synograph), create_server(synograph, True, None)

    def reply(question):
        numbers = {value["text"]: value["n"] for value in question["values"]}
        known = KNOWN + EXAM_GROUPS * knows_the_exam
        return {
            "id": question["id"],
            "groups": [[numbers[t] for t in g if t in numbers] for g in known],
        }

    rounds = []
    while questions := call(server, "get_questions")["questions"]:
        receipt = call(server, "answer_questions", answers=list(map(reply, questions)))
        rounds.append(receipt["added"])
    assert rounds == ([4, 2] if knows_the_exam else [4])
    assert ("passed" if knows_the_exam else "failed") in receipt["notes"][0]
    assert grouped(synograph) == (ADVISED if knows_the_exam else mined)
    refused = call(server, "answer_questions", answers=[{"id": "x", "groups": []}])
    assert "no question of this store" in refused["notes"][0]
