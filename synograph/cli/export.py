"""synograph export"""

from pathlib import Path
from typing import Any

import click

from synograph.cli.flags import open_synograph
from synograph.cli.output import open_output, plural
from synograph.export.filters import DEFAULT_BASE, FORMATS

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write here, compressed if the name ends in .gz, .bz2, .xz or .zst.",
)
property_option = click.option(
    "--property", "properties", metavar="P", multiple=True, help="Only this. Repeatable."
)
count_option = click.option(
    "--min-count", default=0, metavar="N", help="Only synsets that have this many facts."
)
confidence_option = click.option(
    "--min-confidence", default=0.0, metavar="0..1", help="Only synsets that are this sure."
)


@click.command()
@click.argument("format", type=click.Choice(FORMATS))
@output_option
@property_option
@count_option
@confidence_option
@click.option("--expressions", is_flag=True, help="Add generated expressions, marked as such.")
@click.option("--mapping", is_flag=True, help="For solr: map every term to its label.")
@click.option("--base", metavar="IRI", help=f"For skos: how IRIs start. By default {DEFAULT_BASE}")
def export(format: str, output: Path | None, **options: Any) -> None:
    """Write the synsets to standard output or a file.

    solr is for Elasticsearch and OpenSearch too. csv is for spreadsheets, and tsv is verbatim.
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
