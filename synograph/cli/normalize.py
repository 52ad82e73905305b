"""synograph normalize"""

import os
import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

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
from synograph.cli.output import open_output, plural
from synograph.core.errors import InputError
from synograph.normalize.changes import Change, write_changes

if TYPE_CHECKING:
    from synograph.normalize.normalize import NormalizeReport

SHOWN_CHANGES = 5

value_option = options_under("Options for what is replaced")


@click.command(cls=Command)
@click.argument("source", metavar="FILE")
@output_option
@click.option("--beside", is_flag=True, help="Keep each column, and add a clean one after it.")
@click.option(
    "--changes",
    type=click.Path(dir_okay=False, path_type=Path),
    help="List each changed value in this CSV file, with its count and the reason.",
)
@property_option
@value_option(
    "--categories",
    metavar="FILE",
    help="Map values onto your own list of labels, and list those that fit none.",
)
@value_option("--exact", is_flag=True, help="Leave spellings that the graph does not hold.")
@value_option("--placeholders", is_flag=True, help="Unify missing values too, such as N/A.")
@value_option("--parts", is_flag=True, help="Write each part of a list as a fact of its own.")
@count_option
@confidence_option
@format_option
@encoding_option
@table_option(
    "--wide", is_flag=True, help="Read each column as a property. By default, this is detected."
)
@columns_option
@sheet_option
@separator_option
def normalize(source: str, output: Path | None, changes: Path | None, **options: Any) -> None:
    """Write triples or a table back, with each value replaced by its synset's label.

    FILE may also be a URL, or - for standard input. The result has the same format, in UTF-8.

    Examples:
        synograph normalize airfields.csv --beside -o clean.csv
    """
    if changes and changes.resolve() in (Path(source).resolve(), output and output.resolve()):
        raise InputError("--changes needs a file of its own.")
    synograph = open_synograph()
    origin = Path(source) if os.path.isfile(source) else None  # noqa: PTH113 (a URL may be long)
    with ExitStack() as files:
        listing = files.enter_context(open_output(changes, origin)) if changes else None
        result = files.enter_context(open_output(output, origin))
        report = synograph.normalize(source, result, **options)
        if report.lost and origin and output and output.exists() and output.samefile(origin):
            raise InputError(
                f"{source} was left as it is, since it would lose {' and '.join(report.lost)}. "
                "Name another file with -o."
            )
        if listing:
            write_changes(report.changes, listing)
    if report.advice:
        with redirect_stdout(sys.stderr):  # standard output may have the table
            print_advice_report(report.advice, dry_run=False)
    click.echo("\n".join(_summary(report, changes)), err=True)


add_group_flags(normalize, AdviceSettings)


def _summary(report: "NormalizeReport", listing: Path | None) -> list[str]:
    ordered = sorted(report.changes, key=lambda change: -change.count)
    misfits = [change for change in ordered if not change.label]
    lines = [
        f"Replaced {plural(report.replaced, 'value')}: {report.kept:,} needed no change, "
        f"and {report.unmatched:,} matched no {'category or ' * bool(misfits)}synset.",
        *_commonest([change for change in ordered if change.label], listing),
    ]
    if misfits:
        lines += ["These fit no category, and were left:", *_commonest(misfits, listing)]
    if report.placeholders:
        left = plural(report.placeholders, "placeholder")
        lines.append(f"Left {left} for a missing value; --placeholders unifies them.")
    if report.skipped:
        left = plural(report.skipped, "value")
        lines.append(f"Left {left} whose cell cannot take the label, as a formula cannot.")
    if report.lost:
        lines.append(f"The result differs from the source in {' and '.join(report.lost)}.")
    if report.unreadable:
        lines.append(f"Copied {plural(report.unreadable, 'line')} that could not be read.")
    return lines


def _commonest(changes: list[Change], listing: Path | None) -> list[str]:
    lines = [
        f"{change.count:>8,}  {change.value[:60]!r}"
        + (f" -> {change.label[:60]!r}  ({change.reason})" if change.label else "")
        for change in changes[:SHOWN_CHANGES]
    ]
    if more := changes[SHOWN_CHANGES:]:
        where = f"are in {listing}" if listing else "are listed by --changes FILE"
        lines.append(f"{'':>8}  {len(more):,} more {where}")
    return lines
