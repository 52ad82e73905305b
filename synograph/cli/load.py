"""synograph load"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.help import Command, options_under, together
from synograph.cli.output import json_option, print_json, print_table
from synograph.core.settings import SourceSettings
from synograph.core.words import plural
from synograph.ingest.options import FORMATS
from synograph.workers.settings import WorkerSettings

if TYPE_CHECKING:
    from synograph.build.load import LoadReport
    from synograph.build.option_effects import LexiconUse

SHOWN_PROPERTIES = 8

update_option = options_under("Options for updating the store")
reading_option = options_under("Options for reading files")
table_option = options_under("Options for tables")

format_option = reading_option(
    "--format",
    metavar=f"[{'|'.join(FORMATS)}]",
    help="Read the input in this format. By default, each file's format is detected.",
)
encoding_option = reading_option(
    "--encoding", metavar="NAME", default="utf-8", help="Read the input in this text encoding."
)
columns_option = table_option(
    "--columns",
    metavar="COLUMN,...",
    default="",
    show_default=False,
    help="Name or number the columns of the subject, the property and the value. "
    "With --wide, give the entity's column, followed by the columns to read if not all.",
)
sheet_option = table_option(
    "--sheet",
    metavar="NAME",
    help="Read the workbook's sheet that has this name or number. The default is the first.",
)
separator_option = table_option(
    "--separator",
    metavar="CHARACTER",
    help="Split cells at this character, or give the word tab. By default, it is detected.",
)

load_options = together(
    update_option("--remove", is_flag=True, help="Take the sources' facts out of the store."),
    update_option(
        "--replace",
        is_flag=True,
        help="Drop what a table no longer has or, for RDF, the facts that these files do not have.",
    ),
    update_option(
        "--source",
        metavar="NAME",
        help="Load the input as the source of this name. By default, a table is known by its "
        "file's name or by its rows.",
    ),
    update_option(
        "--force", is_flag=True, help="Let --replace drop more than a fifth of the RDF facts."
    ),
    format_option,
    encoding_option,
    reading_option("--strict", is_flag=True, help="Stop at the first bad line, and load nothing."),
    reading_option(
        "--rejects", metavar="FILE", help="List bad lines in this file instead of in the cache."
    ),
    reading_option("--language", metavar="TAG", help="Leave out literals of other languages."),
    reading_option("--only", metavar="PROPERTY", multiple=True, help="Load only this property."),
    reading_option("--skip", metavar="PROPERTY", multiple=True, help="Leave out this property."),
    table_option(
        "--wide", is_flag=True, help="Read each row as an entity, and each column as a property."
    ),
    table_option(
        "--row-ids", is_flag=True, help="Read a wide table in which no column names the entities."
    ),
    table_option(
        "--shared-ids",
        is_flag=True,
        help="Take running numbers to name the same entities as in other tables.",
    ),
    columns_option,
    sheet_option,
    separator_option,
)


@click.command(cls=Command)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@load_options
@json_option
def load(sources: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Load facts and measure their properties, without mining.

    A source is a file, a folder, an http(s) URL, - for standard input, or a bolt:// address.

    Examples:
        synograph load facts.nt.bz2 --only dbo:country
        synograph load removed.nt.gz --remove
    """
    report = open_synograph().load(*sources, **options)
    if as_json:
        print_json(report)
    else:
        print_load_report(report, removing=options["remove"])


add_group_flags(load, WorkerSettings)
add_group_flags(load, SourceSettings)


@click.command(cls=Command)
@click.option("--remove", metavar="NAME", help="Take this source's facts out of the store.")
@json_option
def sources(remove: str | None, as_json: bool) -> None:
    """List the tables that have been loaded, or remove one.

    Examples:
        synograph sources
        synograph sources --remove airfields
    """
    synograph = open_synograph()
    if remove is not None:
        removed = synograph.remove_source(remove)
        if as_json:
            print_json({"removed": removed})
        else:
            click.echo(f"Removed {plural(removed, 'fact')}. `synograph build` updates the synsets.")
    elif as_json:
        print_json(synograph.sources())
    elif found := synograph.sources():
        rows = (
            (
                each.name,
                each.entities,
                each.facts,
                ", ".join(each.properties[:SHOWN_PROPERTIES])
                + (", ..." if each.properties[SHOWN_PROPERTIES:] else ""),
            )
            for each in found
        )
        print_table(("source", "entities", "facts", "properties"), rows)
    else:
        click.echo("No table has been loaded. RDF is a source only if --source gives it a name.")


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
