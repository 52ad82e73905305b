"""synograph mcp"""

from contextlib import suppress

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Command


@click.command(cls=Command)
@click.option("--curate", is_flag=True, help="Let the assistant answer the adviser's questions.")
def mcp(curate: bool) -> None:
    """Serve an assistant by the Model Context Protocol, on standard input and output.

    The assistant starts this command itself. `synograph serve` has the same tools at /mcp.

    Examples:
        synograph mcp --curate
    """
    from synograph.api.mcp.server import create_server

    with suppress(KeyboardInterrupt):
        create_server(open_synograph(), curate, None).run()
