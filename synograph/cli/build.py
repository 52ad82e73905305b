"""synograph build"""

from collections.abc import Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from synograph.advice.settings import AdviceSettings
from synograph.cli.advice import print_advice_report
from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.help import Command, options_under
from synograph.cli.load import load_options, print_lexicon_uses, print_load_report
from synograph.cli.output import json_option, print_json, printable
from synograph.core.settings import SourceSettings
from synograph.core.words import plural
from synograph.mining.options import METHODS, THRESHOLD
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
    "models": "models",
}
MANY_SUGGESTIONS = 20
OTHER = {"merged": "into", "split": "from", "changed": "was"}

mining_option = options_under("Mining options, which the store remembers")


@click.command(cls=Command)
@click.argument("sources", metavar="[SOURCE...]", nargs=-1)
@mining_option(
    "--property",
    "properties",
    metavar="PROPERTY",
    multiple=True,
    help="Mine only this property now, and keep mining it later even if it is not categorical.",
)
@mining_option("--all-properties", is_flag=True, help="Mine every property, categorical or not.")
@mining_option(
    "--lexicon",
    "lexicons",
    metavar="FILE",
    multiple=True,
    help="Use the synonyms in this Solr file, table of two columns, Cilin file or redirects dump.",
)
@mining_option(
    "--method",
    type=click.Choice(METHODS),
    help="Choose the method. With sem4sap, values are mined exactly as in the Sem4SAP paper.",
)
@mining_option("--fast", is_flag=True, help="Mine without any neural model.")
@mining_option(
    "--threshold",
    type=float,
    help="Merge two values if the probability that they mean the same is at least this. "
    f"The default is {THRESHOLD}.",
)
@mining_option("--scorer", metavar="FILE", help="Use a scorer that `synograph refit` wrote.")
@mining_option(
    "--unset",
    type=click.Choice(list(REMEMBERED)),
    multiple=True,
    help="Forget what earlier builds were given for this option.",
)
@click.option("--again", is_flag=True, help="Mine unchanged properties too.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and change nothing.")
@load_options
@json_option
def build(sources: tuple[str, ...], unset: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Load facts, and mine the synsets of each categorical property that has changed.

    A source is a file, a folder, an http(s) URL, - for standard input, or a bolt:// address.
    With no source, the command only mines. An adviser's stored answers always count, but only a
    build with --adviser asks for new ones.

    Examples:
        synograph build facts.nt
        synograph build airfields.csv --wide --fast
        synograph build --threshold 0.9 --dry-run
    """
    report = open_synograph().build(*sources, unset=[REMEMBERED[name] for name in unset], **options)
    if as_json:
        print_json(report)
    else:
        print_build_report(report, removing=options["remove"])


add_group_flags(build, WorkerSettings)
add_group_flags(build, SourceSettings)
add_group_flags(build, AdviceSettings)


@click.command(cls=Command)
@json_option
def changes(as_json: bool) -> None:
    """Show how the last build changed the synsets, member by member.

    Examples:
        synograph changes
    """
    differences = open_synograph().changes()
    if as_json:
        print_json(differences)
    elif differences:
        _print_differences(differences)
    else:
        click.echo("The last build changed no synset, or was made before the store kept changes.")


def print_build_report(report: "BuildReport", *, removing: bool = False) -> None:
    _print_differences(report.differences or ())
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
    if report.requests_to_ask and report.suggestions >= MANY_SUGGESTIONS:
        click.echo(
            f"{report.suggestions:,} suggestions are left. Asking a language model, with "
            f"--adviser, would take about {plural(report.requests_to_ask, 'request')}."
        )
    if report.differences is not None:
        click.echo("This was a dry run: the store is as it was.")


def _print_differences(differences: Iterable["Difference"]) -> None:
    for iri, own in groupby(differences, lambda each: each.property):
        click.echo("\n".join([printable(iri), *map(_describe, own), ""]))


def _describe(difference: "Difference") -> str:
    other = "" if difference.other is None else f" ({OTHER[difference.kind]} {difference.other})"
    lines = [
        f"  {difference.kind:<8}{difference.label}{other}",
        *(f"          + {text}" for text in difference.added),
        *(f"          - {text}" for text in difference.removed),
    ]
    return "\n".join(map(printable, lines))
