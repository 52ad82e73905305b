"""synograph demo"""

import json
from importlib.resources import as_file, files

import click

from synograph.cli.build import print_build_report
from synograph.cli.flags import given_settings, open_synograph
from synograph.cli.help import Command
from synograph.cli.serve import HOST, PORT, announce, until_signalled
from synograph.core.errors import InputError
from synograph.core.settings import Settings

QUERY = '{ synsets(text: "asphalt") { label property { name } members { nodes { text count } } } }'


@click.command(cls=Command)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"Listen on this port. The default is {PORT}, or a free port if that one is taken.",
)
def demo(port: int | None) -> None:
    """Build the bundled example in a store of its own, and serve it until Ctrl-C.

    Examples:
        synograph demo
    """
    from synograph.api import server

    # The example must never land in the user's data, whatever the environment names.
    given = given_settings()
    given["neo4j_uri"] = ""
    given.setdefault("store", Settings.read(**given).cache / "demo")
    try:
        listener = server.listen(HOST, PORT if port is None else port)
    except InputError:
        if port is not None:
            raise
        listener = server.listen(HOST, 0)

    synograph = open_synograph()
    was_running = synograph.db.exists() and synograph.db.status().running
    try:
        with listener, until_signalled():
            with as_file(files("synograph") / "example.nt") as example:
                print_build_report(synograph.build(example))
            status = synograph.db.status()
            url = server.url_of(listener)
            click.echo()
            announce(url)
            click.echo(
                f"Browser: {status.browser}?dbms={status.uri}\n"
                f"Login:   {status.username} / {status.password}\n\n"
                f"Try this, or paste the query at the GraphQL address:\n\n"
                f"  curl {url}/graphql -H 'Content-Type: application/json' \\\n"
                f"    -d '{json.dumps({'query': QUERY})}'\n\n"
                "Ctrl-C stops the demo."
            )
            server.run(listener, given)
    finally:
        if not was_running:
            synograph.db.stop()
