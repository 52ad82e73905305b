"""synograph serve"""

import secrets
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from synograph.api.limits import ApiSettings
from synograph.api.reconciliation.keys import KEYED_PATH, PATH, key_of
from synograph.cli.flags import add_group_flags, given_settings, open_synograph
from synograph.cli.help import Command
from synograph.workers.settings import WorkerSettings

HOST = "127.0.0.1"
PORT = 8000


@click.command(cls=Command)
@click.option(
    "--host",
    default=HOST,
    envvar="SYNOGRAPH_HOST",
    help="Listen on this address. With 0.0.0.0, other machines can connect.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    envvar="SYNOGRAPH_PORT",
    help="Listen on this port. With 0, any free port is taken.",
)
@click.option(
    "--workers",
    type=click.IntRange(1),
    help="Answer requests in this many processes. The default is 1.",
)
def serve(host: str, port: int, workers: int | None) -> None:
    """Serve the web page at /, GraphQL at /graphql and MCP at /mcp, with /health and /metrics.

    Examples:
        synograph serve --port 8080 --workers 2
    """
    from synograph.api import server

    given = given_settings()
    workers = workers or WorkerSettings.read(**given).workers or 1
    given["allowed_hosts"] = f"{ApiSettings.read(**given).allowed_hosts},{host}"
    with server.listen(host, port) as listener, until_signalled():
        synograph = open_synograph()
        synograph.revision()  # start or check the store once, not in every worker
        announce(server.url_of(listener))
        if browser := synograph.db.status().browser:
            click.echo(f"Browser: {browser}  (`synograph browser` shows the login)")
        server.run(listener, given, workers)


add_group_flags(serve, ApiSettings)


def announce(url: str) -> None:
    """Say where the server is. Without a token of the user's, make one for this run and show it."""
    click.echo(f"GraphQL: {url}/graphql")
    given = given_settings()
    is_own = bool(ApiSettings.read(**given).token)
    if is_own:  # which is not to end up in a log; the page asks for it
        click.echo(f"Page:    {url}/")
    else:
        token = given["token"] = secrets.token_urlsafe(24)
        click.echo(f"Token:   {token}\nPage:    {url}/#token={token}")
    settings = ApiSettings.read(**given)
    if settings.reconcile:
        key = "SHA256_OF_THE_TOKEN" if is_own else key_of(settings)
        click.echo(f"OpenRefine: {url}{KEYED_PATH.format(key=key) if settings.private else PATH}")


@contextmanager
def until_signalled() -> Iterator[None]:
    """Being told to stop is a server's normal end. uvicorn passes the signal on once it is done."""
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) is not signal.SIG_IGN:  # as under nohup
            signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield
