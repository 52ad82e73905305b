"""Put questions to an OpenAI-compatible server, several at a time."""

import json
import re
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice
from queue import SimpleQueue
from typing import Any
from urllib.parse import parse_qsl

import openai

from synograph.advice.answers import Completion, UnansweredError, reason_in, shortened
from synograph.advice.questions import RESPONSE_FORMAT, Question
from synograph.advice.settings import AdviceSettings
from synograph.core.progress import Progress

RETRIES = 3  # by the client, after a 429, a 5xx or a time-out; it heeds Retry-After
# After a 429 that names no time. They add up to two minutes, so a limit per minute is outlasted.
RATE_LIMIT_WAITS: tuple[float, ...] = (2, 4, 8, 16, 30, 30, 30)
CONNECT_SECONDS = 10
SHORT_ANSWER_TOKENS, SHORT_ANSWER_TOKENS_PER_VALUE = 100, 8
MIN_CONTEXT = 256  # a server that counts fewer tokens does not count the whole prompt
MAX_CHARACTERS_PER_TOKEN = 5
ROUND_SIZES = (512, 1000)  # a context's size is a multiple of one of them

# In the words of OpenAI, vLLM, llama.cpp, Ollama, Anthropic, Gemini, Mistral and TGI.
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|max_model_len|maximum model length|(prompt|input) is too long"
    r"|maximum number of tokens|too large for model|`inputs` (tokens|must have)",
    re.IGNORECASE,
)

Outcome = Completion | UnansweredError


class HopelessError(UnansweredError):
    """Every other question would fail in the same way."""


class TooLongError(UnansweredError):
    """The question does not fit the server's context."""


class Client:
    def __init__(self, model: str, url: str, settings: AdviceSettings) -> None:
        self._model, self._settings = model, settings
        self._url, _, query = url.partition("?")
        self._key = settings.adviser_key.get_secret_value() if settings.adviser_key else ""
        self._dialect: int | None = None  # the first that worked
        self._has_small_context = False
        self._contexts: set[int] = set()  # the sizes that prompts were cut to
        self._interrupted = threading.Event()
        parameters = dict(parse_qsl(query))
        self._openai = openai.OpenAI(
            base_url=self._url,
            default_query=parameters,
            # Azure's dated API takes a bearer token for one of Entra ID.
            default_headers={"api-key": self._key}
            if self._key and "api-version" in parameters
            else {},
            api_key=self._key or "none",  # else it would send OPENAI_API_KEY to this server
            timeout=openai.Timeout(settings.adviser_timeout, connect=CONNECT_SECONDS),
            max_retries=RETRIES,
        )

    def ask_each(
        self,
        questions: Iterable[Question],
        take: Callable[[Question, Outcome], None],
        progress: Progress,
    ) -> None:
        """`take` is called in this thread, before the next question is drawn."""
        waiting, pending = iter(questions), 0
        arrivals: SimpleQueue[tuple[Question, Outcome | Exception]] = SimpleQueue()

        def work(question: Question) -> None:
            try:
                arrivals.put((question, self.ask(question)))
            except Exception as error:  # noqa: BLE001  (`receive` raises it again)
                arrivals.put((question, error))

        def receive() -> None:
            nonlocal pending
            question, outcome = arrivals.get()
            pending -= 1
            if not isinstance(outcome, Completion | UnansweredError):
                raise outcome
            take(question, outcome)

        try:
            while True:
                for question in islice(waiting, self._settings.adviser_concurrency - pending):
                    # Not a pool, whose threads would keep the process from ending.
                    threading.Thread(target=work, args=[question], daemon=True).start()
                    pending += 1
                if not pending:
                    return
                receive()
        except KeyboardInterrupt:
            self._interrupted.set()
            progress.note("Waiting for the answers that are under way. Ctrl-C again drops them.")
            while pending:
                receive()
            raise

    def ask(self, question: Question) -> Completion:
        completion = self._complete(question)
        if self._was_cut(question, completion.tokens.sent):
            raise TooLongError("the server cut the question short; raise its context size")
        return completion

    def _was_cut(self, question: Question, counted: int) -> bool:
        """Ollama drops the start of a long prompt, down to its context or half of it, and answers.

        A count like a context's size may be chance. It is not if a longer prompt gets the same.
        """
        characters = sum(len(message["content"]) for message in question.messages())
        if counted < MIN_CONTEXT:
            return False
        if counted * MAX_CHARACTERS_PER_TOKEN < characters or counted in self._contexts:
            return True
        if any((counted + offset) % size == 0 for offset in range(-2, 2) for size in ROUND_SIZES):
            longer = replace(question, values=(*question.values, question.values[-1]))
            if self._complete(longer).tokens.sent == counted:
                self._contexts.add(counted)
        return counted in self._contexts

    def _complete(self, question: Question) -> Completion:
        try:
            reply = self._post_patiently(question)
        except openai.APITimeoutError:
            seconds = f"{self._settings.adviser_timeout:g}"
            raise UnansweredError(
                f"{self._url} did not answer in {seconds} s; --adviser-timeout allows more"
            ) from None
        except openai.APIConnectionError as error:
            cause = self._quote(error.__cause__ or error)
            raise UnansweredError(f"{self._url} cannot be reached: {cause}") from None
        except openai.APIStatusError as error:
            raise self._refusal(error) from None
        try:
            return Completion.of(json.loads(reply), self._quote)
        except (ValueError, RecursionError):
            raise UnansweredError(
                f"{self._url} does not reply in JSON; check --adviser-url"
            ) from None

    def close(self) -> None:
        self._interrupted.set()
        self._openai.close()

    def _post_patiently(self, question: Question) -> bytes:
        for seconds in RATE_LIMIT_WAITS:
            try:
                return self._post_fitted(question)
            except openai.RateLimitError as error:
                is_final = "retry-after" in error.response.headers or _is_out_of_credit(error)
                if is_final or self._interrupted.wait(seconds):
                    raise
        return self._post_fitted(question)

    def _post_fitted(self, question: Question) -> bytes:
        """vLLM counts the limit of the answer against the context, so a lower one may fit."""
        limit = self._settings.adviser_tokens
        short = SHORT_ANSWER_TOKENS + SHORT_ANSWER_TOKENS_PER_VALUE * len(question.values)
        if short < limit and not self._has_small_context:
            try:
                return self._post(question, limit)
            except openai.APIStatusError as error:
                if not _is_overflow(error):
                    raise
        reply = self._post(question, min(short, limit))
        self._has_small_context |= short < limit
        return reply

    def _post(self, question: Question, limit: int) -> bytes:
        """Try each dialect in turn. Later questions begin with the first that ever worked."""
        dialects, number = _dialects(limit), self._dialect or 0
        while True:
            body: dict[str, Any] = {"model": self._model, "messages": question.messages()}
            try:
                chat = self._openai.chat.completions.with_raw_response
                reply: bytes = chat.create(**body, **dialects[number]).content
            except openai.APIStatusError as error:
                number += 1
                is_misfit = error.status_code in (400, 422) or "response_format" in str(error)
                if number == len(dialects) or not is_misfit or _is_overflow(error):
                    raise
            else:
                if self._dialect is None:
                    self._dialect = number
                return reply

    def _refusal(self, error: openai.APIStatusError) -> UnansweredError:
        status = error.status_code
        if status in (401, 403):  # their text may quote a part of the key
            cause = "refused the key" if self._key else "needs a key"
            kind = HopelessError if status == 401 else UnansweredError
            return kind(f"{self._url} {cause} ({status}); check SYNOGRAPH_ADVISER_KEY")
        reason = reason_in(error.body) or error.body or error.response.reason_phrase
        said = f"{status}: {self._quote(reason)}"
        if _is_overflow(error):
            return TooLongError(f"the question did not fit the server's context ({said})")
        if status == 404:
            return HopelessError(
                f"{self._url} has no model {self._model}, or is not a base URL; "
                f"most end in /v1 ({said})"
            )
        if status == 429:
            is_brief = "retry-after" in error.response.headers
            return (UnansweredError if is_brief else HopelessError)(
                f"the server's rate limit or quota was reached ({said}); "
                "wait, or lower --adviser-concurrency"
            )
        return UnansweredError(f"the server failed ({said})")

    def _quote(self, said: object) -> str:
        """A server's or library's own words, which may repeat the request's headers."""
        return shortened(str(said).replace(self._key, "[key]") if self._key else said)


def _dialects(limit: int) -> list[dict[str, Any]]:
    """Some servers refuse a schema, and reasoning models a temperature and `max_tokens`."""
    plain, reasoning = {"temperature": 0, "max_tokens": limit}, {"max_completion_tokens": limit}
    schema = {"response_format": RESPONSE_FORMAT}
    return [plain | schema, reasoning | schema, plain, reasoning, {}]


def _is_overflow(error: openai.APIStatusError) -> bool:
    status = error.status_code
    return status == 413 or (status in (400, 422, 500) and bool(_OVERFLOW.search(str(error.body))))


def _is_out_of_credit(error: openai.APIStatusError) -> bool:
    return "insufficient_quota" in (error.code, error.type)
