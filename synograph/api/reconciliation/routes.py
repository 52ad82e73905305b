"""/reconcile: the manifest, query batches, suggestions and previews."""

import asyncio
import heapq
import hmac
from collections.abc import Awaitable, Callable, Sequence

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, QueryParams
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from synograph.api.backend import Backend
from synograph.api.errors import HttpError, timeout_error
from synograph.api.http.guards import Access, DataGuard, RateLimiter
from synograph.api.http.revisions import RevisionWatch
from synograph.api.limits import MAX_PAGE_SIZE, MAX_TEXT_LENGTH, ApiSettings
from synograph.api.reconciliation import views
from synograph.api.reconciliation.candidates import find_candidates, parse_batch
from synograph.api.reconciliation.keys import KEYED_PATH, PATH, key_of
from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import Property

DEFAULT_TYPES = 10  # OpenRefine draws a button for each, and finds the others by suggestion
SUGGESTIONS = 10
PREVIEW_POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}

View = Callable[[Request, QueryParams], Response]


class Reconciliation:
    def __init__(
        self, synograph: Backend, settings: ApiSettings, access: Access, watch: RevisionWatch
    ) -> None:
        self._synograph = synograph
        self._settings = settings
        self._access = access
        self._watch = watch

    def routes(self, rates: RateLimiter) -> list[Route]:
        # The specification wants the manifest open without a token, and all open to every origin.
        guard = Middleware(DataGuard, self._access, rates, private=False)
        cors = Middleware(
            CORSMiddleware,
            allow_origins=["*"],
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "X-Requested-With"],
        )
        paths: dict[str, View] = {
            "": self._reconcile,
            "/suggest/entity": self._suggest_entities,
            "/suggest/type": self._suggest_types,
            "/preview": self._preview,
        }
        methods = ["GET", "POST", "OPTIONS"]
        return [
            Route(base + path, self._endpoint(view), methods=methods, middleware=[cors, guard])
            for base in (PATH, KEYED_PATH)
            for path, view in paths.items()
        ]

    def _endpoint(self, view: View) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                async with asyncio.timeout(self._settings.timeout):
                    is_post = request.method == "POST"
                    given = QueryParams(await _form(request)) if is_post else request.query_params
                    is_manifest = view == self._reconcile and "queries" not in given
                    if is_manifest and is_post:
                        raise InputError("Send a URL-encoded form with the field `queries`.")
                    if self._settings.private and (not is_manifest or request.path_params):
                        self._admit(request)
                    await self._watch.current()  # fails fast while the store is away
                    return await run_in_threadpool(view, request, given)
            except TimeoutError:
                raise timeout_error(self._settings.timeout) from None
            except InputError as error:  # unlike GraphQL, this protocol goes by the status
                status = 404 if isinstance(error, NotFoundError) else 400
                raise HttpError(status, error.code, str(error)) from None

        return endpoint

    def _admit(self, request: Request) -> None:
        if given := request.path_params.get("key"):
            if not hmac.compare_digest(given.encode(), key_of(self._settings).encode()):
                message = "The key is not the SHA-256 of the token."
                raise HttpError(401, "UNAUTHENTICATED", message, {"WWW-Authenticate": "Bearer"})
            return
        # A client that follows the manifest sends the bare token, as an API key.
        header = request.headers.get("authorization", "")
        bearer = header if header.lower().startswith("bearer ") else f"Bearer {header}"
        self._access.check_token(Headers({"authorization": bearer}))

    def _reconcile(self, request: Request, given: QueryParams) -> Response:
        if "queries" not in given:
            private = self._settings.private and not request.path_params
            shown = [] if private else self._mined()
            largest = heapq.nlargest(DEFAULT_TYPES, shown, key=lambda each: each.triples)
            types = [views.as_type(each) for each in largest]
            url = str(request.url.replace(query=""))
            return JSONResponse(views.manifest(url, types, private=private))
        found = find_candidates(self._synograph, parse_batch(given["queries"]))
        return JSONResponse(
            {key: {"result": list(map(views.as_candidate, own))} for key, own in found.items()}
        )

    def _suggest_entities(self, request: Request, given: QueryParams) -> Response:
        prefix, page = _typed(given)
        found = self._synograph.search(prefix, given.get("type") or None, first=page.stop)
        if by_id := self._synograph.synset(prefix):
            found = [by_id]
        return JSONResponse({"result": [views.as_suggestion(each) for each in found[page]]})

    def _suggest_types(self, request: Request, given: QueryParams) -> Response:
        prefix, page = _typed(given)
        typed = prefix.strip().casefold()
        found = [
            each
            for each in self._mined()
            if typed in each.name.casefold() or each.iri.casefold() == typed
        ]
        found.sort(key=lambda each: not each.name.casefold().startswith(typed))
        types = [views.as_type(each) | {"description": each.iri} for each in found[page]]
        return JSONResponse({"result": types})

    def _preview(self, request: Request, given: QueryParams) -> Response:
        if synset := self._synograph.synset(given.get("id", "")[:MAX_TEXT_LENGTH]):
            return HTMLResponse(views.preview_page(synset), headers=PREVIEW_POLICY)
        raise NotFoundError("There is no synset of that id.")

    def _mined(self) -> Sequence[Property]:
        return [each for each in self._synograph.properties() if each.synset_count]


async def _form(request: Request) -> str:
    """curl leaves a form's UTF-8 unescaped, and Starlette would read that as Latin-1."""
    return (await request.body()).decode(errors="replace")


def _typed(given: QueryParams) -> tuple[str, slice]:
    prefix, cursor = given.get("prefix", ""), given.get("cursor") or "0"
    if len(prefix) > MAX_TEXT_LENGTH:
        raise InputError(f"`prefix` may have at most {MAX_TEXT_LENGTH:,} characters.")
    if not (cursor.isdecimal() and len(cursor) < 10 and int(cursor) <= MAX_PAGE_SIZE):
        raise InputError(f"`cursor` must be a number from 0 to {MAX_PAGE_SIZE:,}.")
    return prefix, slice(int(cursor), int(cursor) + SUGGESTIONS)
