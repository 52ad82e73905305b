"""/mcp: streamable HTTP without sessions, so that any worker can answer any request."""

from functools import cache
from typing import TYPE_CHECKING

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import Message, Receive, Scope, Send

from synograph.api.http.guards import Access
from synograph.api.limits import ApiSettings
from synograph.facade import Synograph

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer


class McpEndpoint:
    def __init__(self, synograph: Synograph, settings: ApiSettings, access: Access) -> None:
        self._synograph, self._settings, self._access = synograph, settings, access
        self._server = cache(self._create)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        self._access.check_origin(request.headers)
        # Read here, so that the guard's refusal of a large body does not pass through the SDK.
        unread: list[Message] = [{"type": "http.request", "body": await request.body()}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        curate = self._settings.curate and self._access.has_token(request.headers)
        server = await run_in_threadpool(self._server, curate)
        # The SDK's own check of Host and Origin is off: ours knows --allowed-hosts.
        from mcp.server.transport_security import TransportSecuritySettings

        security = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        server.streamable_http_app(
            json_response=True, stateless_http=True, transport_security=security
        )
        manager = server.session_manager
        async with manager.run():
            await manager.handle_request(scope, receive_again, send)

    def _create(self, curate: bool) -> "MCPServer":
        # Imported late: the SDK would slow the start of every server.
        from synograph.api.mcp.server import create_server

        return create_server(self._synograph, curate, self._settings)
