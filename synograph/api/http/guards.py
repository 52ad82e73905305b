"""Who may ask, and how often: the checks that a request passes before a route sees it."""

import hmac
import math
import re
from ipaddress import ip_address
from time import monotonic

from cachetools import LRUCache
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from synograph.api.errors import HttpError, LimitError, error_response
from synograph.api.limits import MAX_BODY_BYTES, ApiSettings, listed

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d*)?")

BURST_SECONDS = 10
MAX_CLIENTS = 20_000


class Access:
    def __init__(self, settings: ApiSettings) -> None:
        self._hosts = {"localhost", "127.0.0.1", *listed(settings.allowed_hosts)}
        self._origins = listed(settings.cors_origins)
        self._token = settings.token.get_secret_value().encode() if settings.token else b""

    def check_host(self, headers: Headers) -> None:
        """Another site can point its name at this server. It cannot do that with an address."""
        match = _HOST.fullmatch(headers.get("host", "").lower())
        host = match["ipv6"] or match["name"] if match else ""
        if not (host in self._hosts or "*" in self._hosts or _is_address(host)):
            raise HttpError(
                403, "FORBIDDEN", "This server has no such name. --allowed-hosts gives it one."
            )

    def check_origin(self, headers: Headers) -> None:
        """CORS only hides an answer from another site's page; this keeps the request from running.

        A program sends neither header. A browser sends Sec-Fetch-Site, or else at least Origin.
        """
        site, origin = headers.get("sec-fetch-site"), headers.get("origin")
        if site:
            own = site in ("same-origin", "none")
        else:
            own = origin is None or origin.partition("://")[2] == headers.get("host")
        if not (own or origin in self._origins or "*" in self._origins):
            raise HttpError(
                403, "FORBIDDEN", "Another site's page may not call this. --cors-origins lets it."
            )

    def has_token(self, headers: Headers) -> bool:
        scheme, _, given = headers.get("authorization", "").partition(" ")
        matches = hmac.compare_digest(given.strip().encode("latin-1"), self._token)
        return bool(self._token) and scheme.lower() == "bearer" and matches

    def check_token(self, headers: Headers) -> None:
        if not self.has_token(headers):
            raise HttpError(
                401,
                "UNAUTHENTICATED",
                "Send the server's token in the header `Authorization: Bearer TOKEN`.",
                {"WWW-Authenticate": "Bearer"},
            )


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class RateLimiter:
    def __init__(self, per_second: float) -> None:
        self._rate = per_second
        # When each client's bucket will be full again.
        self._full_at = LRUCache[str, float](MAX_CLIENTS)

    def admit(self, client: str) -> float:
        """0 if the request may go ahead, and otherwise the seconds until one may."""
        if not self._rate:
            return 0
        now = monotonic()
        owed = max(0, self._full_at.get(client, now) - now)
        if owed >= BURST_SECONDS:
            return max(owed - BURST_SECONDS, 0.001)
        self._full_at[client] = now + owed + 1 / self._rate
        return 0


class HostGuard:
    """Stands before every route."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        try:
            if scope["type"] == "http":
                self._access.check_host(Headers(scope=scope))
        except HttpError as error:
            return await error_response(error)(scope, receive, send)
        return await self._app(scope, receive, send)


class DataGuard:
    """Stands before a route that gives out data: the rate, the token if private, the body's size.

    It also answers for any exception that the route lets out.
    """

    def __init__(self, app: ASGIApp, access: Access, rates: RateLimiter, private: bool) -> None:
        self._app = app
        self._access = access
        self._rates = rates
        self._private = private

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            _check_body_size(received)
            return message

        try:
            self._admit(scope)
            await self._app(scope, receive_within_limit, send)
        except ClientDisconnect:
            pass
        except Exception as error:  # noqa: BLE001 - error_response logs what it does not expect
            await error_response(error)(scope, receive, send)

    def _admit(self, scope: Scope) -> None:
        if wait := self._rates.admit(scope["client"][0] if scope.get("client") else ""):
            retry = {"Retry-After": str(math.ceil(wait))}
            raise HttpError(429, "RATE_LIMITED", "Too many requests from this address.", retry)
        headers = Headers(scope=scope)
        if self._private:
            self._access.check_token(headers)
        _check_body_size(int(headers.get("content-length", 0)))


def _check_body_size(size: int) -> None:
    if size > MAX_BODY_BYTES:
        message = f"A request's body may have at most {MAX_BODY_BYTES:,} bytes."
        raise HttpError(413, LimitError.code, message)
