import json

from starlette.testclient import TestClient

from synograph.api.app import create_app
from synograph.api.limits import ApiSettings
from tests.api.calls import codes, post

BEARER = {"Authorization": "Bearer secret"}


def pairs(curation):
    return {
        (each.value.text, each.other.text): each.together for each in curation.review("surface")
    }


def test_explain_gives_the_path_the_veto_the_missing_evidence_or_the_decision(curation, cli):
    def explained(one, other):
        return cli("explain", one, other, "--property", "surface").stdout

    assert "a veto: a negation" in explained("Paved", "Unpaved")
    assert "no evidence links them" in explained("Asphalt", "zzz")
    join = curation.join("Tarmac", "Asphalt", "surface").decision
    assert join.id in explained("tarmac", "asphalt")
    path = json.loads(cli("explain", "tarmac", "asphalt", "--property=surface", "--json").stdout)
    assert [(step["other"], *step["reasons"]) for step in path["path"]] == [
        ("Tarmac", "spelling"),
        ("Asphalt", "decision"),
        ("asphalt", "spelling"),
    ]
    separation = curation.separate("Grey", "Gray", "surface").decision
    overruled = curation.explain("Gray", "Grey", "surface")
    assert (overruled.together, overruled.decisions) == (False, [separation])
    assert overruled.path[0].reasons == ("word form",)


def test_an_answered_question_leaves_the_queue_until_it_is_undone(curation, cli):
    before = pairs(curation)
    assert before["Gray", "Grey"] is True
    assert before["Grass field", "Grass"] is False
    assert ("asphalt", "Asphalt") not in before
    assert "Grass field" in cli("curate", "review", "--property", "surface").stdout
    answers = [
        curation.approve("Grey", "surface"),
        curation.separate("Grass", "Grass field", "surface"),
    ]
    assert before.keys() - pairs(curation).keys() == {("Gray", "Grey"), ("Grass field", "Grass")}
    for answer in answers:
        curation.undo(answer.decision.id)
    assert pairs(curation) == before


def test_mutations_decide_and_the_next_query_sees_it(synograph, curation):
    app = create_app(synograph, ApiSettings(token="secret"))
    with TestClient(app, base_url="http://127.0.0.1") as client:
        lookup = '{ synsets(text: "Tarmac") { label } }'
        assert post(client, lookup).json()["data"]["synsets"] == [{"label": "Tarmac"}]
        decide = """mutation {
          ignore(value: "zzz", property: "surface") { synsets { property { synsetCount } } }
          join(a: "Tarmac", b: "Asphalt", property: "surface", author: "tester") {
            decision { id kind author } synsets { property { synsetCount } }
          }
        }"""
        assert post(client, decide).status_code == 401
        ignore, join = post(client, decide, BEARER).json()["data"].values()
        counts = [each["synsets"][0]["property"]["synsetCount"] for each in (ignore, join)]
        assert counts[1] == counts[0] - 1
        assert post(client, lookup).json()["data"]["synsets"] == [{"label": "Asphalt"}]

        eject = 'mutation { eject(value: "Tarmac", property: "surface") { decision { id } } }'
        refusal = post(client, eject, BEARER)
        assert codes(refusal) == {"CONTRADICTION"}
        assert join["decision"]["id"] in refusal.text

        listing = """query ($after: String) {
          decisions(first: 1, after: $after) { nodes { kind } pageInfo { endCursor } }
        }"""
        newest = post(client, listing).json()["data"]["decisions"]
        older = post(client, listing, after=newest["pageInfo"]["endCursor"]).json()["data"]
        assert newest["nodes"] + older["decisions"]["nodes"] == [
            {"kind": "JOIN"},
            {"kind": "IGNORE"},
        ]
