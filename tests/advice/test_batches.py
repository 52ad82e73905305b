import json

import pytest

from tests.advice.stand_in import Request, knowing
from tests.advice.surfaces import ADVISED, KNOWN, grouped
from tests.facts import write_facts


@pytest.fixture
def batch(synograph, cli, facts):
    """Exports the open questions, and gives the lines of the batch's output."""
    synograph.build(facts, fast=True, all_properties=True)

    def run(*options):
        requests = map(json.loads, cli("advice", "export", *options).stdout.splitlines())
        return [json.dumps(result(request)) for request in requests][::-1]

    return run


def result(request):
    assert (request["method"], request["url"]) == ("POST", "/v1/chat/completions")
    response = {"status_code": 200, "body": knowing(*KNOWN)(Request(request["body"])).body}
    return {"id": "r", "custom_id": request["custom_id"], "response": response, "error": None}


@pytest.fixture
def load(cli, tmp_path):
    def run(lines, *options, status=0):
        (tmp_path / "answers.jsonl").write_text("\r\n".join(lines), encoding="utf-8-sig")
        return cli("advice", "import", tmp_path / "answers.jsonl", *options, status=status).output

    return run


def test_a_batch_is_applied_although_the_facts_have_changed(synograph, batch, load, tmp_path):
    lines = batch("--adviser", "sage")
    synograph.build(write_facts(tmp_path / "more.nt", runwaySurface={"Ice": 99}))
    assert "Added 4 answers; 0 were there already.\nsage-2 passed the exam" in load(lines)
    assert ("PQ7",) in grouped(synograph)
    assert ("advised by sage-2",) in [q.reasons for q in synograph.curation.review("runwaySurface")]
    assert "2 more questions are ready" in load(lines)
    assert "more question" not in load(batch("--adviser", "sage"))
    assert grouped(synograph) == ADVISED
    assert "Added 0 answers; 4 were there already." in load(lines)
    assert batch() == []


def test_a_batch_can_be_imported_after_a_forget(synograph, cli, batch, load):
    lines = batch("--no-adviser-exam")
    assert "trusted without passing" in load(lines)
    assert "No model 'sage'" in cli("advice", "forget", "--adviser", "sage", status=1).output
    assert synograph.advice.forget() == 1
    assert "has not finished the exam" in load(lines)
    assert ("Asphallt",) not in grouped(synograph)
    load(lines, "--no-adviser-exam")
    load(batch("--adviser", "sage-2"))
    assert grouped(synograph) == ADVISED


def test_a_bad_line_spoils_no_other(synograph, batch, load):
    question, *exam = batch()
    id = json.loads(question)["custom_id"]
    expired = {"custom_id": id, "response": None, "error": {"code": "batch_expired"}}
    reason = {"error": {"message": "Too many"}}
    refused = {"custom_id": id, "response": {"status_code": 429, "body": reason}}
    stranger = json.loads(question) | {"custom_id": "another"}
    printed = load([*exam, "", *map(json.dumps, (expired, refused, stranger)), question[:-9]])
    for said in ("Added 3", "batch_expired", "429: Too many", "no question of", "cut short"):
        assert said in printed
    assert question in batch()


def test_another_file_is_refused(synograph, cli, batch, load):
    questions = cli("advice", "export").stdout.splitlines()
    assert "holds questions" in load(questions, status=1)
    assert "not a batch's output" in load(["a,b", "1,2"], status=1)
    assert "no question of this store" in load(['{"custom_id": "x"}'], status=1)
    assert synograph.advice.status().advisers == []
