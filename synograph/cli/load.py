"""synograph load"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.output import json_option, plural, print_json
from synograph.ingest.options import FORMATS
from synograph.workers.settings import WorkerSettings

if TYPE_CHECKING:
    from synograph.build.load import LoadReport
    from synograph.build.option_effects import LexiconUse

F = TypeVar("F", bound=Callable[..., Any])

sheet_option = click.option(
    "--sheet", metavar="NAME", help="Of a workbook, by name or number. By default the first."
)
separator_option = click.option(
    "--separator", metavar="C", help="Between a table's cells, or tab. By default, judged."
)

LOAD_OPTIONS = (
    click.option("--remove", is_flag=True, help="Take the sources' facts out of the store."),
    click.option("--replace", is_flag=True, help="Make the sources the whole graph."),
    click.option(
        "--force", is_flag=True, help="Let --replace drop more than a fifth of the facts."
    ),
    click.option("--strict", is_flag=True, help="Stop at the first bad line, and load nothing."),
    click.option("--rejects", metavar="FILE", help="List bad lines here, not in the cache."),
    click.option("--format", metavar="|".join(FORMATS), help="By default, judged file by file."),
    click.option("--encoding", metavar="NAME", default="utf-8", show_default=True),
    click.option("--language", metavar="TAG", help="Leave out literals of other languages."),
    click.option("--only", metavar="P", multiple=True, help="Only this property. Repeatable."),
    click.option("--skip", metavar="P", multiple=True, help="Not this property. Repeatable."),
    click.option(
        "--columns",
        metavar="S,P,V",
        default="",
        help="A table's subject, property and value, by name or number. "
        "With --wide: the entity's column, then perhaps those to load.",
    ),
    click.option("--wide", is_flag=True, help="A row is an entity, and a column a property."),
    click.option("--row-ids", is_flag=True, help="As --wide, and no column names the entities."),
    sheet_option,
    separator_option,
)


def load_options(command: F) -> F:
    for option in reversed(LOAD_OPTIONS):
        command = option(command)
    return command


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@load_options
@json_option
def load(sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Load facts and measure their properties, without mining.

    A source is a file, a folder, an http(s) URL, or - for standard input.
    """
    report = open_synograph().load(*sources, **options)
    if as_json:
        print_json(report)
    else:
        print_load_report(report, removing=options["remove"])


add_group_flags(load, WorkerSettings)


def print_load_report(report: "LoadReport", *, removing: bool) -> None:
    changed, unchanged = ("removed", "not in the store") if removing else ("loaded", "duplicate")
    click.echo(
        f"Read {plural(report.read, 'fact')}: {report.loaded:,} {changed}, "
        f"{report.duplicate:,} {unchanged}, {report.filtered:,} filtered, "
        f"{report.rejected:,} rejected."
    )
    if report.removed and not removing:
        click.echo(f"Removed {plural(report.removed, 'fact')} that the sources do not have.")
    if report.rejects:
        click.echo(f"The rejected lines and their reasons are in {report.rejects}")


def print_lexicon_uses(uses: Sequence["LexiconUse"]) -> None:
    for use in uses:
        click.echo(
            f"The lexicon {use.path} gave {plural(use.groups, 'group')}, "
            f"of which {use.touched:,} touched a value."
        )
        if use.ambiguous:
            terms = plural(use.ambiguous, "term")
            click.echo(f"It maps {terms} onto several others, which joins none.")
