"""synograph normalize"""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from synograph.advice.settings import AdviceSettings
from synograph.cli.advice import print_advice_report
from synograph.cli.export import confidence_option, count_option, output_option, property_option
from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.help import Command, options_under
from synograph.cli.load import (
    columns_option,
    encoding_option,
    format_option,
    separator_option,
    sheet_option,
    table_option,
)
from synograph.cli.output import open_output
from synograph.core.errors import InputError
from synograph.core.settings import SourceSettings
from synograph.core.words import plural
from synograph.normalize.changes import Change, SuggestedChange, write_records

if TYPE_CHECKING:
    from synograph.normalize.normalize import NormalizeReport

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

graph_option = options_under("Options for a Neo4j graph")
value_option = options_under("Options for what is replaced")


def listing_option(flag: str, help: str) -> Decorator:
    return click.option(flag, type=click.Path(dir_okay=False, path_type=Path), help=help)


beside_option = click.option(
    "--beside", is_flag=True, help="Keep each column, and add a clean one after it."
)
changes_option = listing_option(
    "--changes", "List each changed value in this CSV file, with its count and the reason."
)
suggestions_option = listing_option(
    "--suggestions", "List the replacements that are not sure in this CSV file, for you to answer."
)
categories_option = value_option(
    "--categories",
    metavar="FILE",
    help="Map values onto your own list of labels, and list those that fit none.",
)
roll_up_option = value_option(
    "--roll-up", is_flag=True, help="Give a value the category that it is a kind of, too."
)
placeholders_option = value_option(
    "--placeholders", is_flag=True, help="Unify missing values too, such as N/A."
)
wide_option = table_option(
    "--wide", is_flag=True, help="Read each column as a property. By default, this is detected."
)
parts_option = value_option(
    "--parts", is_flag=True, help="Write each part of a list as a fact of its own."
)


@click.command(cls=Command)
@click.argument("source", metavar="FILE")
@output_option
@beside_option
@changes_option
@suggestions_option
@property_option
@categories_option
@roll_up_option
@value_option("--exact", is_flag=True, help="Leave spellings that the graph does not hold.")
@placeholders_option
@parts_option
@count_option
@confidence_option
@format_option
@encoding_option
@wide_option
@columns_option
@sheet_option
@separator_option
@graph_option("--in-place", is_flag=True, help="Overwrite the values, after saving an undo file.")
@graph_option("--force", is_flag=True, help="Let --beside overwrite clean keys that are your own.")
@graph_option("--undo", metavar="FILE", help="Bring back the values that this undo file holds.")
def normalize(
    source: str,
    output: Path | None,
    changes: Path | None,
    suggestions: Path | None,
    undo: str | None,
    **options: Any,
) -> None:
    """Write triples or a table back, with each value replaced by its synset's label.

    FILE may also be a URL, or - for standard input. The result has the same format, in UTF-8.
    It may be the bolt:// address of a Neo4j graph, which is then cleaned where it is.

    Examples:
        synograph normalize airfields.csv --beside -o clean.csv
        synograph normalize bolt://localhost:7687 --beside
    """
    if undo:
        done = open_synograph().undo_normalize(source, undo)
        left = f" Left {done.left:,} that no longer had what was written." if done.left else ""
        click.echo(f"Restored {plural(done.restored, 'value')}.{left}")
        return
    work = partial(open_synograph().normalize, source, **options)
    rewrite(source, output, changes, suggestions, work)


add_group_flags(normalize, AdviceSettings)
add_group_flags(normalize, SourceSettings)


def rewrite(
    source: str,
    output: Path | None,
    changes: Path | None,
    suggestions: Path | None,
    work: Callable[[TextIO], "NormalizeReport"],
) -> None:
    """Have `work` write the result, then write the lists and say what happened."""
    from synograph.normalize.summary import summary

    refuse_shared_files([source, output], changes=changes, suggestions=suggestions)
    origin = origin_of(source)
    with ExitStack() as files:
        changed, suggested = (
            path and files.enter_context(open_output(path, origin))
            for path in (changes, suggestions)
        )
        report = work(files.enter_context(open_output(output, origin)))
        if report.lost and origin and output and output.exists() and output.samefile(origin):
            raise InputError(
                f"{source} was left as it is, since it would lose {' and '.join(report.lost)}. "
                "Name another file with -o."
            )
        if changed:
            write_records(Change, report.changes, changed)
        if suggested:
            write_records(SuggestedChange, report.suggestions, suggested)
    if report.advice:
        with redirect_stdout(sys.stderr):  # standard output may have the table
            print_advice_report(report.advice, dry_run=False, run="run")
    places = (
        f"in {path}" if path else f"listed by {flag} FILE"
        for flag, path in (("--changes", changes), ("--suggestions", suggestions))
    )
    click.echo("\n".join(summary(report, *places)), err=True)


def refuse_shared_files(others: Sequence[str | Path | None], **written: Path | None) -> None:
    taken = [Path(each).resolve() for each in others if each]
    for flag, path in written.items():
        if path and path.resolve() in taken:
            raise InputError(f"--{flag.replace('_', '-')} needs a file of its own.")
        taken += [path.resolve()] if path else []


def origin_of(source: str) -> Path | None:
    return Path(source) if os.path.isfile(source) else None  # noqa: PTH113 (a URL may be long)
