"""Questions and answers as the JSON Lines of OpenAI's batch API."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from pydantic import BaseModel, ValidationError

from synograph.advice.answers import Completion, UnansweredError, reason_in, shortened
from synograph.advice.questions import RESPONSE_FORMAT, Question
from synograph.core.errors import InputError
from synograph.core.files import read_lines

MAX_LINE_CHARACTERS = 2_000_000


class _Response(BaseModel):
    status_code: int = 200
    body: Any = None


class _Line(BaseModel):
    custom_id: str
    response: _Response | None = None
    error: Any = None
    body: Any = None  # only a request has one


class Result(NamedTuple):
    id: str  # of the question's block
    outcome: Completion | UnansweredError


def write_questions(questions: Iterable[Question], model: str, tokens: int, file: TextIO) -> None:
    """Without a temperature, which some models refuse: a batch gets no second try."""
    for question in questions:
        body = {
            "model": model,
            "messages": question.messages(),
            "response_format": RESPONSE_FORMAT,
            "max_completion_tokens": tokens,
        }
        request = {"method": "POST", "url": "/v1/chat/completions", "body": body}
        # In ASCII, because some readers also end a line at U+2028.
        file.write(json.dumps({"custom_id": question.block.id, **request}) + "\n")


def read_results(path: Path) -> Iterator[Result]:
    """A bad line spoils no other, so a download that was cut short still gives what it has."""
    for text in filter(None, read_lines(path, MAX_LINE_CHARACTERS)):
        try:
            line = _Line.model_validate_json(text)
        except ValidationError:
            yield Result("", UnansweredError("the line is not a batch result, or is cut short"))
            continue
        if line.body and not line.response:
            raise InputError(f"{path} holds questions. Import the batch's output file.")
        try:
            yield Result(line.custom_id, _completion(line))
        except UnansweredError as error:
            yield Result(line.custom_id, error)


def _completion(line: _Line) -> Completion:
    response = line.response
    if response and response.status_code == 200 and not line.error:
        return Completion.of(response.body, shortened)
    code = line.error.get("code") if isinstance(line.error, dict) else None
    status = code or (response.status_code if response else "no code")
    reason = reason_in(line.error) or reason_in(response and response.body)
    said = f"{status}: {reason}" if reason and reason != status else status
    raise UnansweredError(f"the request failed in the batch ({shortened(said)})")
