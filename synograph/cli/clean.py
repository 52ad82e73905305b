"""synograph clean"""

from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from synograph.advice.settings import AdviceSettings
from synograph.cli.export import output_option
from synograph.cli.flags import add_group_flags, synograph_settings
from synograph.cli.help import Command, options_under
from synograph.cli.load import encoding_option, separator_option, sheet_option
from synograph.cli.normalize import (
    beside_option,
    categories_option,
    changes_option,
    listing_option,
    origin_of,
    parts_option,
    placeholders_option,
    refuse_shared_files,
    rewrite,
    roll_up_option,
    suggestions_option,
    wide_option,
)
from synograph.cli.output import ConsoleProgress, open_output
from synograph.ingest.options import ReadOptions

if TYPE_CHECKING:
    from synograph.normalize.normalize import NormalizeReport

mining_option = options_under("Options for mining")


@click.command(cls=Command)
@click.argument("source", metavar="FILE")
@output_option
@beside_option
@changes_option
@suggestions_option
@listing_option("--save-mapping", "Keep each value's label in this CSV file, for --mapping.")
@mining_option(
    "--column",
    "columns",
    multiple=True,
    metavar="NAME",
    help="Clean this column, and not those that look categorical.",
)
@mining_option("--fast", is_flag=True, help="Use no neural model.")
@mining_option(
    "--lexicon",
    "lexicons",
    multiple=True,
    metavar="FILE",
    help="Take this file's synonyms as sure.",
)
@mining_option("--answers", metavar="FILE", help="Follow the answers in this file of suggestions.")
@mining_option("--mapping", metavar="FILE", help="Apply this saved mapping, and mine nothing.")
@categories_option
@roll_up_option
@placeholders_option
@parts_option
@encoding_option
@wide_option
@sheet_option
@separator_option
def clean(
    source: str,
    output: Path | None,
    changes: Path | None,
    suggestions: Path | None,
    save_mapping: Path | None,
    **options: Any,
) -> None:
    """Unify the spellings in a file's categorical columns, with no server and no store.

    FILE may also be a URL, or - for standard input. The result has the same format.

    Examples:
        synograph clean airfields.csv -o clean.csv --suggestions unsure.csv
    """
    from synograph.normalize.clean.cleaner import Cleaner, CleanOptions
    from synograph.normalize.clean.mapping import write_mapping
    from synograph.workspace import Workspace

    # Writing new suggestions over the answered ones would lose the answers.
    read = [source, output, options["answers"]]
    refuse_shared_files(read, changes=changes, suggestions=suggestions, save_mapping=save_mapping)
    reading = ReadOptions(
        **{key: options.pop(key) for key in ("encoding", "wide", "sheet", "separator")}
    )
    cleaner = Cleaner(Workspace(synograph_settings(), ConsoleProgress()), CleanOptions(**options))

    def work(file: TextIO) -> "NormalizeReport":
        with cleaner.normalizer.file_writer(source, file, reading) as writer:
            report, mapping = cleaner(writer, source)
        if save_mapping:
            with open_output(save_mapping, origin_of(source)) as saved:
                write_mapping(mapping, saved)
        return report

    rewrite(source, output, changes, suggestions, work)


add_group_flags(clean, AdviceSettings)
