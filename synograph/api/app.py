"""The ASGI application: its routes, what stands before each, and the web page's files."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route

from synograph.api.backend import Backend
from synograph.api.http.endpoint import GraphQLEndpoint
from synograph.api.http.graphiql import ShowGraphiQL, scripts_route
from synograph.api.http.guards import Access, DataGuard, HostGuard, RateLimiter
from synograph.api.http.monitoring import CountRequests, Monitor
from synograph.api.http.revisions import RevisionWatch
from synograph.api.limits import ApiSettings, listed
from synograph.api.mcp.endpoint import McpEndpoint
from synograph.api.reconciliation.routes import Reconciliation
from synograph.core.errors import SynographError

FOLDER = Path(__file__).parent / "web"
MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS = {
    "Cache-Control": "no-cache",
    # Trusted types turn any attempt to parse a text as markup into an error.
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(synograph: Backend | None = None, settings: ApiSettings | None = None) -> Starlette:
    """What is not given comes from the SYNOGRAPH_ variables."""
    service = synograph or Backend()
    settings = settings or ApiSettings.read()
    access = Access(settings)
    watch = RevisionWatch(service.reader, settings.answer_cache)
    monitor = Monitor(watch)
    rates = RateLimiter(settings.rate_limit)
    guard = Middleware(DataGuard, access, rates, settings.private)

    # A route that gives out data takes `guard`, after its CORS so that a page can read a refusal.
    routes = [
        Route(
            "/graphql",
            GraphQLEndpoint(service, settings, access, watch),
            middleware=[*_cors(listed(settings.cors_origins)), Middleware(ShowGraphiQL), guard],
        ),
        Route("/mcp", McpEndpoint(service, settings, access), methods=["POST"], middleware=[guard]),
        Route("/metrics", monitor.metrics, middleware=[guard]),
        Route("/health", monitor.health),
        scripts_route(service.workspace.settings),
        *page_routes(),
    ]
    if settings.reconcile:
        routes += Reconciliation(service, settings, access, watch).routes(rates)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        # Connect now, or the first request after `db stop` would start a local server again.
        with suppress(SynographError):
            await run_in_threadpool(service.reader.revision)
        yield

    everywhere = [Middleware(CountRequests), Middleware(HostGuard, access)]
    return Starlette(routes=routes, middleware=everywhere, lifespan=lifespan)


def _cors(origins: list[str]) -> list[Middleware]:
    cors = Middleware(
        CORSMiddleware,
        allow_origins=origins,
        allow_methods=["GET", "POST"],
        allow_headers=["Authorization"],
        expose_headers=["Retry-After"],
    )
    return [cors] if origins else []


def page_routes() -> list[BaseRoute]:
    files = {
        file.relative_to(FOLDER).as_posix(): file
        for file in FOLDER.rglob("*")
        if file.suffix in MEDIA_TYPES
    }

    async def send_file(request: Request) -> Response:
        if file := files.get(request.path_params.get("name", "index.html")):
            return FileResponse(file, headers=HEADERS, media_type=MEDIA_TYPES[file.suffix])
        return Response("Not Found", 404)

    return [Route("/", send_file), Route("/web/{name:path}", send_file)]
