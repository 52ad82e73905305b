"""An answer, and how it is read out of a chat completion.

Only numbers are kept of what a model writes. So whatever a value tells it to do, it can affect
nothing but the values of that block.
"""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from synograph.advice.questions import Block

MAX_REPLY_CHARACTERS = 200_000
MAX_QUOTED = 300  # characters of a server's message

_OBJECT = re.compile(r"\{\s*\"")


class UnansweredError(Exception):
    """Why a question is still open."""


@dataclass(frozen=True)
class Tokens:
    sent: int = 0
    received: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.sent + other.sent, self.received + other.received)


@dataclass(frozen=True)
class Answer:
    """Values are known by key. One that is in no group was said to stand alone."""

    block: Block
    model: str
    groups: tuple[tuple[str, ...], ...]
    labels: tuple[str, ...] = ()
    placeholders: tuple[str, ...] = ()
    tokens: Tokens = Tokens()
    broader: tuple[tuple[str, str], ...] = ()  # the narrower value first

    def rekeyed(self, property: str, keys: Mapping[str, str]) -> "Answer":
        def renamed(own: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(keys.get(key, key) for key in own)

        block = self.block
        return replace(
            self,
            block=Block(property, renamed(block.keys), renamed(block.subjects), block.confirmation),
            broader=tuple((keys.get(a, a), keys.get(b, b)) for a, b in self.broader),
            groups=tuple(map(renamed, self.groups)),
            labels=renamed(self.labels),
            placeholders=renamed(self.placeholders),
        )


class _Chunk(BaseModel):
    type: str = "text"
    text: str | None = None


class _Message(BaseModel):
    content: str | list[_Chunk] | None = None  # Mistral's reasoning models send chunks
    refusal: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(chunk.text or "" for chunk in self.content if chunk.type == "text")
        return self.content or ""


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    error: Any = None


class _Usage(BaseModel):
    prompt_tokens: int | None = Field(0, ge=0, lt=1 << 32)
    completion_tokens: int | None = Field(0, ge=0, lt=1 << 32)


class Completion(BaseModel):
    """The parts of a chat completion that are used."""

    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: _Usage | None = None

    @classmethod
    def of(cls, body: object, quote: Callable[[object], str]) -> "Completion":
        """A gateway that has begun its reply can report a failure only in the body."""
        try:
            completion = cls.model_validate(body)
        except ValidationError:
            if reason := reason_in(body):
                raise UnansweredError(f"the server failed ({quote(reason)})") from None
            raise UnansweredError("the server's reply is not a chat completion") from None
        if (choice := completion.choices[0]).error or choice.finish_reason == "error":
            raise UnansweredError(
                f"the server failed ({quote(reason_in(choice.error) or 'error')})"
            )
        return completion

    @property
    def tokens(self) -> Tokens:
        usage = self.usage or _Usage()
        return Tokens(usage.prompt_tokens or 0, usage.completion_tokens or 0)


def reason_in(body: object) -> str:
    """A server's own words for a failure. Gemini puts its error in a list."""
    if isinstance(body, list):
        return reason_in(body[0]) if body else ""
    if isinstance(body, dict):
        said = (reason_in(body.get(key)) for key in ("error", "message", "detail", "msg", "code"))
        return next(filter(None, said), "")
    return str(body or "")


def shortened(said: object) -> str:
    text = " ".join(str(said).split())
    return text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "..."


def read_answer(completion: Completion, block: Block, model: str) -> Answer:
    choice = completion.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        raise UnansweredError("the model refused to answer")
    if choice.finish_reason in ("length", "model_length"):
        # Any JSON in it is a draft, or the example of the instructions.
        raise UnansweredError(
            "the answer was cut off; raise --adviser-tokens, or the server's context size"
        )
    if (reply := _last_reply(choice.message.text)) is None:
        raise UnansweredError('the answer is not valid JSON with "groups"')
    return replace(read_reply(reply, block, model), tokens=completion.tokens)


def read_reply(reply: Mapping[str, object], block: Block, model: str) -> Answer:
    """All or nothing: a value that is left out counts as standing alone, so a part would split."""
    if not isinstance(listed := reply.get("groups"), list):
        raise UnansweredError("the answer's groups are not lists of numbers")
    groups = (_keys(group, block) for group in listed)
    return Answer(
        block,
        model,
        tuple(dict.fromkeys(group for group in groups if len(group) > 1)),
        _optional_keys(reply.get("labels"), block),
        _optional_keys(reply.get("placeholders"), block),
        broader=_pairs(reply.get("broader"), block),
    )


def _last_reply(content: str) -> dict[str, Any] | None:
    """Without structured output, models think aloud and put their JSON in prose or a fence."""
    text = content.rpartition("</think>")[2]
    if "<think>" in text:
        return None
    text = text[-MAX_REPLY_CHARACTERS:]
    for start in reversed(list(_OBJECT.finditer(text))):
        with suppress(ValueError, RecursionError):
            found: dict[str, Any] = json.JSONDecoder().raw_decode(text, start.start())[0]
            if "groups" in found:
                return found
    return None


def _keys(numbers: object, block: Block) -> tuple[str, ...]:
    if not isinstance(numbers, list) or not all(map(_is_number, numbers)):
        raise UnansweredError("the answer's groups are not lists of numbers")
    distinct = sorted(set(map(int, numbers)))
    if not all(1 <= number <= len(block.keys) for number in distinct):
        # A model that counts from 0 has all its other numbers wrong too.
        raise UnansweredError("the answer has numbers that are not in the question")
    return tuple(block.keys[number - 1] for number in distinct)


def _optional_keys(numbers: object, block: Block) -> tuple[str, ...]:
    try:
        return _keys(numbers, block)
    except UnansweredError:
        return ()


def _pairs(listed: object, block: Block) -> tuple[tuple[str, str], ...]:
    pairs = {
        (block.keys[int(pair[0]) - 1], block.keys[int(pair[1]) - 1])
        for pair in (listed if isinstance(listed, list) else ())
        if len(_optional_keys(pair, block)) == 2 and len(pair) == 2
    }
    return tuple(sorted(pairs))


def _is_number(number: object) -> bool:
    return re.fullmatch(r"-?[0-9]{1,18}", str(number)) is not None
