"""synograph export"""

from pathlib import Path
from typing import Any

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Command, options_under
from synograph.cli.output import open_output
from synograph.core.words import plural
from synograph.export.filters import DEFAULT_BASE, FORMATS

selection_option = options_under("Options for choosing synsets")

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output. "
    "It is compressed if its name ends in .gz, .bz2, .xz or .zst.",
)
property_option = click.option(
    "--property", "properties", metavar="PROPERTY", multiple=True, help="Use only this property."
)
count_option = selection_option(
    "--min-count", default=0, help="Use only synsets that have at least this many facts."
)
confidence_option = selection_option(
    "--min-confidence",
    default=0.0,
    help="Use only synsets that have at least this confidence, from 0 to 1.",
)


@click.command(cls=Command)
@click.argument("format", type=click.Choice(FORMATS))
@output_option
@property_option
@count_option
@confidence_option
@click.option("--expressions", is_flag=True, help="Add generated expressions, marked as such.")
@click.option("--mapping", is_flag=True, help="Map every term to its label, in the solr format.")
@click.option(
    "--narrower",
    is_flag=True,
    help="Let a query also find the kinds of its term, in the solr format.",
)
@click.option(
    "--base",
    metavar="IRI",
    help=f"Start the IRIs of the skos format with this instead of `{DEFAULT_BASE}`.",
)
def export(format: str, output: Path | None, **options: Any) -> None:
    """Write the synsets for a search engine, a spreadsheet or another tool.

    Elasticsearch and OpenSearch read the solr format too. The csv format is safe to open in a
    spreadsheet, and tsv holds each value verbatim.

    Examples:
        synograph export csv -o synsets.csv
        synograph export solr --property runwaySurface --min-count 5
    """
    synograph = open_synograph()
    with open_output(output) as file:
        left_out = synograph.export(format, file, **options)
    if left_out.unsearchable or left_out.ambiguous:
        click.echo(
            f"Left out {plural(len(left_out.unsearchable), 'term')} that an analyser may reduce to "
            f"nothing, and {len(left_out.ambiguous):,} with more than one meaning. "
            "The end of the file lists them.",
            err=True,
        )
