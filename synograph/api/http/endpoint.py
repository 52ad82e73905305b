"""/graphql, as the GraphQL over HTTP specification defines it, with the cheapest checks first."""

import asyncio
import time
from typing import Any

import orjson
from graphql import OperationType
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from synograph.api.backend import Backend
from synograph.api.errors import HttpError, LimitError, error_response, field_errors, timeout_error
from synograph.api.graphql.batching import MAX_SHARING_COST, SharedReads
from synograph.api.graphql.context import Context
from synograph.api.graphql.cost import find_operation, plan
from synograph.api.graphql.documents import read_document
from synograph.api.graphql.execution import Parameters, Runner, check_size
from synograph.api.http.guards import Access
from synograph.api.http.revisions import RevisionWatch
from synograph.api.limits import MAX_LIST_ITEMS, TOO_MANY_ITEMS, ApiSettings
from synograph.api.metrics import CACHE_HITS
from synograph.core.errors import SynographError
from synograph.curation.background import BackgroundCuration

JSON = "application/json"
GRAPHQL_JSON = "application/graphql-response+json"

_KINDS = {"query": str, "operationName": str, "variables": dict, "extensions": dict}

HEADERS = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}


def media_type_for(accept: str) -> str:
    """Plain JSON, unless the client names the newer type and likes it no less."""
    weights = {}
    for item in accept.lower().replace(" ", "").split(","):
        name, _, weight = item.partition(";q=")
        try:
            weights[name.partition(";")[0]] = float(weight or 1)
        except ValueError:
            continue
    newer = weights.get(GRAPHQL_JSON, 0)
    return GRAPHQL_JSON if newer > 0 and newer >= weights.get(JSON, 0) else JSON


async def read_json(request: Request) -> bytes:
    """The parameters as a JSON text, whichever way they came."""
    if request.method == "GET":
        return _query_string_as_json(request.query_params)
    if request.method != "POST":
        raise HttpError(405, "BAD_REQUEST", "Use POST or GET.", {"Allow": "GET, POST"})
    # A form on another site's page cannot send this type. It also rules out uploads.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise HttpError(415, "BAD_REQUEST", f"Send the header `Content-Type: {JSON}`.")
    return await request.body()


def parse_parameters(text: bytes) -> Parameters:
    given = _decode(text, "The body")
    if not isinstance(given, dict) or given.get("query") is None:
        raise _bad_request('Send one JSON object with a query: {"query": "{ ... }"}.')
    for name, kind in _KINDS.items():
        if not isinstance(given.get(name), kind | None):
            raise _bad_request(f"`{name}` must be {'a string' if kind is str else 'an object'}.")
    variables = given.get("variables") or {}
    # Coercing a list takes far longer than parsing it, so an absurd one is refused before that.
    if any(isinstance(each, list) and len(each) > MAX_LIST_ITEMS for each in variables.values()):
        raise LimitError(TOO_MANY_ITEMS)
    return Parameters(given["query"], given.get("operationName") or None, variables)


def _query_string_as_json(given: QueryParams) -> bytes:
    fields: dict[str, object] = {}
    for name, kind in _KINDS.items():
        if text := given.get(name):
            if kind is dict:
                _decode(text, f"`{name}`")
            fields[name] = orjson.Fragment(text) if kind is dict else text
    return orjson.dumps(fields)


def _decode(text: str | bytes, what: str) -> Any:
    """orjson refuses lone surrogates, which Bolt could not carry."""
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise _bad_request(f"{what} is not JSON: {error.msg}.") from None


def _bad_request(message: str) -> HttpError:
    return HttpError(400, "BAD_REQUEST", message)


class GraphQLEndpoint:
    def __init__(
        self, synograph: Backend, settings: ApiSettings, access: Access, watch: RevisionWatch
    ) -> None:
        self._synograph = synograph
        self._curation = BackgroundCuration(synograph.workspace)
        self._settings = settings
        self._access = access
        self._watch = watch
        self._runner = Runner()
        reader = synograph.reader
        self._shared: dict[object, SharedReads[Any, Any]] = {
            reader.lookups: SharedReads(reader.lookups),
            reader.synsets: SharedReads(reader.synsets),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = await self._respond(Request(scope, receive))
        await response(scope, receive, send)

    async def _respond(self, request: Request) -> Response:
        accept = request.headers.get("accept", "")
        media_type, seconds = media_type_for(accept), self._settings.timeout
        try:
            self._access.check_origin(request.headers)
            async with asyncio.timeout(seconds):
                answer = await self._answer(request, time.monotonic() + seconds)
        except TimeoutError:
            return error_response(timeout_error(seconds), media_type)
        except SynographError as error:
            return error_response(error, media_type)
        return Response(answer, headers=HEADERS, media_type=media_type)

    async def _answer(self, request: Request, deadline: float) -> bytes:
        question = await read_json(request)
        revision = await self._watch.current()
        if answer := revision.recall(question):
            CACHE_HITS.inc()
            return answer

        parameters = parse_parameters(question)
        document = read_document(parameters.query)
        operation = find_operation(document, parameters.operation_name)
        writes = operation.operation is not OperationType.QUERY
        if writes:
            self._admit_mutation(request)
        planned = plan(document, operation, parameters.variables)
        self._check_cost(planned.cost)

        known = {} if writes else revision.properties
        shared = self._shared if planned.cost <= MAX_SHARING_COST else {}
        context = Context(
            self._synograph,
            self._curation,
            known,
            deadline,
            self._settings.max_answer,
            shared,
            self._access.has_token(request.headers),
        )
        try:
            result = await self._runner.run(document, planned, parameters, context)
        finally:
            if writes:
                self._watch.expire()
        body: dict[str, Any] = {"data": result.data}
        if result.errors:
            body["errors"] = field_errors(result.errors)
        answer = orjson.dumps(body)
        check_size(len(answer), self._settings.max_answer)  # exactly, with escapes and UTF-8
        if planned.cacheable and not result.errors:
            revision.remember(question, answer)
        return answer

    def _admit_mutation(self, request: Request) -> None:
        if request.method != "POST":
            raise HttpError(405, "BAD_REQUEST", "A mutation needs POST.", {"Allow": "POST"})
        self._access.check_token(request.headers)

    def _check_cost(self, cost: int) -> None:
        if cost > self._settings.max_cost:
            raise LimitError(
                f"The query could read {cost:,} records, and the most allowed is "
                f"{self._settings.max_cost:,}. Nested lists multiply: give them a smaller `first`."
            )
