"""A chat server on loopback whose answers the caller chooses: for faults, and for ceilings."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from synograph.advice import exam

EXAM_GROUPS = [group for paper in exam.PAPERS for group in exam.synonyms(paper)]


@dataclass
class Request:
    body: dict
    headers: dict = field(default_factory=dict)
    query: str = ""

    @property
    def question(self):
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def texts(self):
        return [value["text"] for value in self.question["values"]]

    @property
    def is_exam(self):
        return self.question["property"] in exam.PAPERS


@dataclass
class Reply:
    body: object  # bytes are sent as they are
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, finish_reason="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    choice = {"message": {"content": text, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Reply({"model": "sage-2", "choices": [choice], "usage": usage})


def failure(status, message, **headers):
    return Reply({"error": {"message": message}}, status, headers)


def knowing(*groups, broader=(), **more):
    """A model that knows the exam and these groups. `more` gives texts for other keys."""
    group_of = {text: id(group) for group in (*EXAM_GROUPS, *groups) for text in group}

    def answer(request):
        numbers = {value["text"]: value["n"] for value in request.question["values"]}
        found = defaultdict(list)
        for text in filter(group_of.__contains__, numbers):
            found[group_of[text]].append(numbers[text])
        others = {key: [numbers[t] for t in texts if t in numbers] for key, texts in more.items()}
        others["broader"] = [[numbers[a], numbers[b]] for a, b in broader if {a, b} <= set(numbers)]
        return completion({"groups": [each for each in found.values() if len(each) > 1], **others})

    return answer


class StandIn(ThreadingHTTPServer):
    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.closing = threading.Event()  # an answer that waits for it never comes


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        path, _, query = self.path.partition("?")
        request = Request(body, {name.lower(): text for name, text in self.headers.items()}, query)
        self.server.requests.append(request)
        is_chat = path == "/v1/chat/completions"
        reply = self.server.answer(request) if is_chat else failure(404, "No such route")
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        headers = {"Content-Type": "application/json", "Content-Length": len(content)}
        with suppress(ConnectionError):  # the client has given up
            self.send_response(reply.status)
            for name, value in (headers | reply.headers).items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def stand_in(answer):
    with StandIn(answer) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
