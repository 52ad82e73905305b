"""synograph build"""

from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from synograph.advice.settings import AdviceSettings
from synograph.cli.advice import print_advice_report
from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.load import load_options, print_lexicon_uses, print_load_report
from synograph.cli.output import json_option, plural, print_json, printable
from synograph.mining.options import FAST_THRESHOLD, METHODS, THRESHOLD
from synograph.workers.settings import WorkerSettings

if TYPE_CHECKING:
    from synograph.build.build import BuildReport
    from synograph.publish.differences import Difference

REMEMBERED = {
    "property": "properties",
    "all-properties": "all_properties",
    "lexicon": "lexicons",
    "method": "method",
    "fast": "fast",
    "threshold": "threshold",
    "scorer": "scorer",
}
OTHER = {"merged": "into", "split": "from", "changed": "was"}


@click.command()
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@click.option(
    "--property",
    "properties",
    metavar="P",
    multiple=True,
    help="Mine just this property now, and in later builds whatever its score. Repeatable.",
)
@click.option("--all-properties", is_flag=True, help="Mine every property, categorical or not.")
@click.option(
    "--lexicon",
    "lexicons",
    metavar="FILE",
    multiple=True,
    help="Synonyms to use: a Solr file, a table of two columns, Cilin or redirects. Repeatable.",
)
@click.option("--method", type=click.Choice(METHODS), help="sem4sap is the paper's, as published.")
@click.option("--fast", is_flag=True, help="Use no neural model.")
@click.option(
    "--threshold",
    type=float,
    metavar="P",
    help="The chance from which two values are joined: raise it for fewer wrong merges. "
    f"By default {THRESHOLD}, and {FAST_THRESHOLD} with --fast.",
)
@click.option("--scorer", metavar="FILE", help="Use a scorer that `synograph refit` wrote.")
@click.option(
    "--unset",
    type=click.Choice(list(REMEMBERED)),
    multiple=True,
    help="Forget what earlier builds were given for this option. Repeatable.",
)
@click.option("--again", is_flag=True, help="Mine unchanged properties too.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@load_options
@json_option
def build(sources: tuple[str, ...], unset: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Load the sources, then mine the synsets of every categorical property that has changed.

    With no source it only mines. The store remembers the options for later builds, but not the
    adviser: stored answers always count, and only a build with --adviser asks for new ones.
    """
    report = open_synograph().build(*sources, unset=[REMEMBERED[name] for name in unset], **options)
    if as_json:
        print_json(report)
    else:
        print_build_report(report, removing=options["remove"])


add_group_flags(build, WorkerSettings)
add_group_flags(build, AdviceSettings)


def print_build_report(report: "BuildReport", *, removing: bool = False) -> None:
    for iri, differences in groupby(report.differences or (), lambda each: each.property):
        click.echo("\n".join([printable(iri), *map(_describe, differences), ""]))
    if report.load:
        print_load_report(report.load, removing=removing)
    print_lexicon_uses(report.lexicons)
    if report.advice:
        print_advice_report(report.advice, dry_run=report.differences is not None)
    if report.mined:
        click.echo(
            f"Mined {plural(len(report.mined), 'property', 'properties')}: "
            f"{plural(sum(each.values for each in report.mined), 'value')} in "
            f"{plural(sum(each.synsets for each in report.mined), 'synset')}."
        )
    if report.unchanged:
        click.echo(f"{plural(len(report.unchanged), 'property', 'properties')} had not changed.")
    for iri in report.withdrawn:
        click.echo(f"Withdrew the synsets of {printable(iri)}: it is not categorical or chosen.")
    if not (report.mined or report.unchanged):
        click.echo(
            "No property is categorical. `synograph properties` says why; "
            "--property and --all-properties mine them anyway."
        )
    if report.mined or report.withdrawn:
        counts = (f"{count:,} {kind}" for kind, count in vars(report.changes).items())
        click.echo(f"Synsets: {', '.join(counts)}.")
    if report.differences is not None:
        click.echo("This was a dry run: the store is as it was.")


def _describe(difference: "Difference") -> str:
    other = "" if difference.other is None else f" ({OTHER[difference.kind]} {difference.other})"
    lines = [
        f"  {difference.kind:<8}{difference.label}{other}",
        *(f"          + {text}" for text in difference.added),
        *(f"          - {text}" for text in difference.removed),
    ]
    return "\n".join(map(printable, lines))
