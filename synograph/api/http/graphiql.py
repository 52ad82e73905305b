"""GraphiQL, with its scripts served from pinned downloads so that it needs no other host."""

import mimetypes
import threading
from pathlib import Path
from zipfile import ZipFile

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from synograph.api.errors import error_response
from synograph.core.downloads import fetch
from synograph.core.errors import DownloadError
from synograph.core.graphiql import FILES
from synograph.core.progress import SILENT
from synograph.core.settings import Settings

PAGE = Path(__file__).parents[1] / "web" / "graphiql.html"
POLICY = "default-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


class ShowGraphiQL:
    """Stands before the token is asked for: a browser cannot send one, and the page has no data."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = _page() if _is_wanted(Request(scope)) else self._app
        await app(scope, receive, send)


def _is_wanted(request: Request) -> bool:
    """A person opens the endpoint, and asks no query."""
    is_browser = "text/html" in request.headers.get("accept", "")
    return request.method == "GET" and is_browser and "query" not in request.query_params


def _page() -> Response:
    headers = {"Content-Security-Policy": POLICY, "X-Frame-Options": "DENY", "Vary": "Accept"}
    return FileResponse(PAGE, headers=headers | {"Cache-Control": "no-cache"})


def scripts_route(settings: Settings) -> Route:
    contents: dict[str, bytes] = {}
    downloading = threading.Lock()

    def read(name: str) -> bytes:
        artifact, path = FILES[name]
        _, package, version = artifact.coordinate.split(":")
        (jar,) = fetch([artifact], "GraphiQL", settings, SILENT)
        with ZipFile(jar) as archive:
            return archive.read(f"META-INF/resources/webjars/{package}/{version}/{path}")

    def send(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in FILES:
            return Response("Not Found", 404)
        try:
            with downloading:
                if name not in contents:
                    contents[name] = read(name)
        except DownloadError as error:
            return error_response(error)
        return Response(contents[name], media_type=mimetypes.guess_type(name)[0])

    return Route("/web/vendor/{name}", send)
