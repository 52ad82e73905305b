"""The `synograph` command."""

from typing import Any

import click

from synograph.cli.advice import advice
from synograph.cli.browser import browser
from synograph.cli.build import build, changes
from synograph.cli.clean import clean
from synograph.cli.curate import curate, explain
from synograph.cli.db import db
from synograph.cli.demo import demo
from synograph.cli.export import export
from synograph.cli.flags import add_setting_flags
from synograph.cli.help import Command, Group
from synograph.cli.load import load, sources
from synograph.cli.lookup import lookup, properties
from synograph.cli.mcp import mcp
from synograph.cli.normalize import normalize
from synograph.cli.refit import refit
from synograph.cli.serve import serve
from synograph.cli.simile import simile
from synograph.cli.train import train
from synograph.core.errors import SynographError

JOBS: dict[str, list[Command]] = {
    "Try it": [demo, clean],
    "Find synsets": [build, load, advice],
    "Look at them": [properties, lookup, changes, explain, browser],
    "Correct them": [curate, refit],
    "Use them": [normalize, export, serve, mcp],
    "Work with language models": [simile, train],
    "Look after the store": [sources, db],
}


class Main(Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SynographError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    "synograph",
    cls=Main,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "show_default": True,
    },
)
@click.version_option(package_name="synograph")
def main() -> None:
    """Find which values of a knowledge graph or a table mean the same, and put that to use.

    A group of such values is a synset. `synograph COMMAND --help` explains each command. Every
    setting below can be given before or after a command, or as a variable: --neo4j-uri is
    SYNOGRAPH_NEO4J_URI.

    Examples:
        synograph build facts.nt
        synograph lookup asphalt
    """


for job, commands in JOBS.items():
    for command in commands:
        command.heading = job
        main.add_command(command)
add_setting_flags(main)
