import logging
import re
import socket
import threading
from contextlib import closing, nullcontext

import pytest

from synograph import SynographError
from synograph.advice import client as client_module
from synograph.advice.answers import Completion, UnansweredError
from synograph.advice.client import Client, HopelessError, TooLongError
from synograph.advice.exam import QUESTIONS
from synograph.advice.settings import AdviceSettings
from synograph.core.progress import SILENT
from tests.advice.stand_in import Reply, completion, failure

KEY = "sk-sesame-0123456789"
FINE = completion({"groups": []})


def connect(url, **settings):
    return closing(Client("sage", url, AdviceSettings.read(**settings)))


def ask(url, **settings):
    with connect(url, **settings) as client:
        return client.ask(QUESTIONS[0])


def test_only_the_question_and_the_advisers_own_key_are_sent(model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-server")
    ask(model.url)
    ask(model.url, adviser_key=f" {KEY}\n")
    keyless, keyed = model.requests
    assert "for-another-server" not in str(keyless)
    assert keyed.headers["authorization"] == f"Bearer {KEY}"
    assert set(keyed.body) == {"model", "messages", "response_format", "temperature", "max_tokens"}
    assert set(keyed.question) == {"property", "values"}
    assert set(keyed.question["values"][0]) == {"n", "text", "count"}


@pytest.mark.parametrize(
    ("refused", "kept"),
    [({"response_format"}, "temperature"), ({"temperature", "max_tokens"}, "response_format")],
)
def test_what_a_server_refuses_is_not_sent_again(model, refused, kept):
    model.answer = lambda request: failure(400, "Unknown") if refused & set(request.body) else FINE
    with connect(model.url) as client:
        client.ask(QUESTIONS[0])
        model.requests.clear()
        client.ask(QUESTIONS[1])
    (request,) = model.requests
    assert kept in request.body


def test_a_rate_limit_is_waited_out(model):
    replies = iter([failure(429, "Slow down", Retry_After="0.01")] * 3 + [FINE])
    model.answer = lambda request: next(replies)
    assert ask(model.url).choices


def test_a_limit_per_minute_is_outlasted_though_it_names_no_time(model, monkeypatch):
    assert sum(client_module.RATE_LIMIT_WAITS) > 60
    monkeypatch.setattr(client_module, "RETRIES", 0)
    monkeypatch.setattr(client_module, "RATE_LIMIT_WAITS", [0, 0, 0])
    replies = iter([failure(429, "Slow down")] * 3 + [FINE] + [failure(429, "Still")] * 4)
    model.answer = lambda request: next(replies)
    assert ask(model.url).choices
    with pytest.raises(HopelessError, match="Still"):
        ask(model.url)


def test_one_refused_question_does_not_change_how_later_ones_are_put(model):
    replies = iter([FINE, *[failure(400, "Odd")] * 4, FINE, FINE])
    model.answer = lambda request: next(replies)
    with connect(model.url) as client:
        for question in QUESTIONS:
            client.ask(question)
    assert model.requests[-1].body.keys() == model.requests[0].body.keys()


def test_a_context_that_cannot_hold_the_limit_of_the_answer_gets_a_lower_one(model):
    overflow = failure(400, "This model's maximum context length is 4096 tokens. However, you ...")
    model.answer = lambda request: overflow if request.body["max_tokens"] > 3000 else FINE
    with connect(model.url) as client:
        client.ask(QUESTIONS[0])
        client.ask(QUESTIONS[1])
    assert len(model.requests) == 3
    assert all("response_format" in request.body for request in model.requests)


@pytest.mark.parametrize(
    ("counts", "is_cut"),
    [([300], True), ([1024, 1024], True), ([1024, 1040], False), ([900], False), ([0], False)],
)
def test_a_prompt_that_the_server_cut_is_noticed(model, counts, is_cut):
    usage = ({"usage": {"prompt_tokens": count}} for count in counts)
    model.answer = lambda request: Reply(FINE.body | next(usage))
    with pytest.raises(TooLongError) if is_cut else nullcontext():
        ask(model.url)
    assert len({len(each.texts) for each in model.requests}) == len(counts)


def test_azure_gets_its_query_its_header_and_a_schema_without_bounds(model):
    given = f"{model.url}/chat/completions?api-version=2024-10-21"
    ask(AdviceSettings.read(adviser_url=given).adviser_url, adviser_key=KEY)
    (request,) = model.requests
    assert (request.query, request.headers["api-key"]) == ("api-version=2024-10-21", KEY)
    assert not re.search("minimum|maximum|maxItems", str(request.body["response_format"]))


@pytest.mark.parametrize(
    ("reply", "kind", "message"),
    [
        (failure(401, f"Bad key {KEY[:9]}***"), HopelessError, "refused the key.*ADVISER_KEY"),
        (failure(404, "Try pulling it"), HopelessError, "has no model sage.*Try pulling it"),
        (failure(429, "No quota", Retry_After="9999"), UnansweredError, "rate limit.*No quota"),
        (failure(400, f"You sent Bearer {KEY}"), UnansweredError, r"400: You sent Bearer \[key\]"),
        (Reply(b"<html>Gateway</html>", 502), UnansweredError, "502: <html>Gateway"),
        (Reply(b"<html>Log in</html>"), UnansweredError, "does not reply in JSON"),
        (failure(200, f"No provider for {KEY}"), UnansweredError, "failed .No provider for"),
        (
            Reply({"choices": [{"message": {}, "error": {"message": "Overloaded"}}]}),
            UnansweredError,
            "Overloaded",
        ),
        (Reply([{"error": {"message": "Bad"}}], 400), UnansweredError, r"\(400: Bad\)"),
        (Reply({"error": {"code": "insufficient_quota"}}, 429), HopelessError, "insufficient"),
        (failure(400, "request exceeds the available context size"), TooLongError, "not fit"),
        (Reply({"choices": []}), UnansweredError, "not a chat completion"),
    ],
)
def test_a_fault_is_named_without_the_key(model, monkeypatch, caplog, reply, kind, message):
    monkeypatch.setattr(client_module, "RETRIES", 0)
    caplog.set_level(logging.DEBUG)
    model.answer = lambda request: reply
    with pytest.raises(kind, match=message) as raised:
        ask(model.url, adviser_key=KEY)
    assert "sesame" not in str(raised.value) + caplog.text


def test_a_silent_or_absent_server_is_named(model, monkeypatch):
    monkeypatch.setattr(client_module, "RETRIES", 0)
    model.answer = lambda request: model.closing.wait() and FINE
    with pytest.raises(UnansweredError, match=r"did not answer in 0.05 s; --adviser-timeout"):
        ask(model.url, adviser_timeout=0.05)
    with socket.socket() as deaf, pytest.raises(UnansweredError, match="cannot be reached"):
        deaf.bind(("127.0.0.1", 0))
        ask(f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")


def test_questions_are_asked_at_once_and_an_interrupt_keeps_those_under_way(model):
    all_three, taken = threading.Barrier(3), []
    model.answer = lambda request: all_three.wait(60) >= 0 and FINE

    def take(question, outcome):
        taken.append(outcome)
        if len(taken) == 1:
            raise KeyboardInterrupt

    with connect(model.url, adviser_concurrency=3) as client, pytest.raises(KeyboardInterrupt):
        client.ask_each(QUESTIONS * 2, take, SILENT)
    assert [type(outcome) for outcome in taken] == [Completion] * 3
    assert len(model.requests) == 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"adviser": "sage"}, "needs --adviser-url"),
        ({"adviser_url": "http://127.0.0.1/v1"}, "needs --adviser,"),
        ({"adviser_url": "localhost:8000"}, "such as http://"),
        ({"adviser_url": "http://127.0.0.1:port"}, "adviser_url"),
        ({"adviser_url": "http://me:sesame@127.0.0.1/v1"}, "leave out the login"),
        ({"adviser_url": "http://127.0.0.1/v1?api_key=sesame"}, "and any key"),
        ({"adviser_key": "open\nsesame"}, "line break"),
        ({"adviser_key": "“sesame”"}, "not ASCII"),
        ({"adviser_budget": -1}, "adviser_budget"),
    ],
)
def test_bad_settings_are_refused_without_the_key(settings, message):
    with pytest.raises(SynographError, match=message) as raised:
        AdviceSettings.read(**settings).check_for_build()
    assert "sesame" not in str(raised.value)
