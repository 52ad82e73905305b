"""synograph refit"""

from pathlib import Path

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Command
from synograph.cli.output import json_option, print_json

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(cls=Command)
@click.option("-o", "--output", type=FILE, required=True, help="Write the scorer to this file.")
@click.option(
    "--labels",
    type=FILE,
    help="Fit a new scorer to this table, whose columns are property, value and group.",
)
@json_option
def refit(output: Path, labels: Path | None, as_json: bool) -> None:
    """Fit the scorer to your decisions, for use with `build --scorer`.

    Examples:
        synograph refit -o scorer.json
    """
    report = open_synograph().refit(output, labels=labels)
    if as_json:
        print_json(report)
    else:
        click.echo(
            f"Learned from {report.together:,} pairs together and {report.apart:,} apart. "
            f"`synograph build --scorer {output}` uses it."
        )
