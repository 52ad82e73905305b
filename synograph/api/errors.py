"""How failures reach a client: a mistake is explained, and a fault is logged and masked."""

import logging
import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from graphql import GraphQLError
from starlette.responses import JSONResponse, Response

from synograph.api.metrics import ERRORS
from synograph.core.errors import (
    DownloadError,
    InputError,
    StoreError,
    StoreUnavailableError,
    SynographError,
)

MAX_ERRORS = 20

log = logging.getLogger(__name__)


class LimitError(InputError):
    code = "LIMIT_EXCEEDED"


class InvalidQueryError(InputError):
    """The document or its variables do not fit the language or the schema."""

    code = "INVALID_QUERY"

    def __init__(self, errors: Sequence[GraphQLError]) -> None:
        super().__init__(errors[0].message)
        self.errors = errors


class HttpError(SynographError):
    """A refusal that has an HTTP status of its own."""

    def __init__(
        self, status: int, code: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.headers = status, code, headers


def timeout_error(seconds: float) -> HttpError:
    return HttpError(504, "TIMEOUT", f"The request took more than {seconds:g} seconds.")


def error_response(error: Exception, media_type: str = "application/json") -> Response:
    """The answer to a request that failed as a whole, and so has no `data`."""
    if isinstance(error, InvalidQueryError):
        errors = [_entry(each, each.message, error.code) for each in error.errors[:MAX_ERRORS]]
    else:
        errors = [_entry(None, *explain(error))]
    headers = error.headers if isinstance(error, HttpError) else None
    return JSONResponse({"errors": errors}, _status(error, media_type), headers, media_type)


def field_errors(errors: Sequence[GraphQLError]) -> list[dict[str, Any]]:
    """One failed batch fails many fields, and is logged once."""
    causes = {error: error.original_error or error for error in errors[:MAX_ERRORS]}
    explained = {cause: explain(cause) for cause in set(causes.values())}
    for cause in explained:
        if isinstance(cause, StoreUnavailableError):
            log.warning("%s", cause)
    return [_entry(error, *explained[cause]) for error, cause in causes.items()]


def _status(error: Exception, media_type: str) -> int:
    if isinstance(error, HttpError):
        return error.status
    if isinstance(error, InputError):
        # GraphQL over HTTP: a client that accepts only plain JSON expects errors in a 200.
        return 200 if media_type == "application/json" else 400
    return 503 if isinstance(error, StoreError) else 500


def explain(error: Exception) -> tuple[str, str]:
    """A message and a code. The store's own messages name addresses and files, so they stay in."""
    if isinstance(error, StoreUnavailableError):
        return "The store does not answer just now. Try again shortly.", error.code
    if isinstance(error, SynographError) and not isinstance(error, StoreError | DownloadError):
        return str(error), error.code
    reference = secrets.token_hex(4)
    log.error("Fault %s", reference, exc_info=error)
    code = error.code if isinstance(error, SynographError) else "INTERNAL_ERROR"
    return f"The server failed. Its log has the cause, as fault {reference}.", code


def _entry(located: GraphQLError | None, message: str, code: str) -> dict[str, Any]:
    ERRORS.labels(code).inc()
    place = located.formatted if located else {}
    return {**place, "message": message, "extensions": {"code": code}}
