"""synograph advice"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from synograph.advice.settings import AdviceSettings
from synograph.advice.summary import (
    describe_asking,
    describe_faults,
    describe_standing,
    describe_tokens,
)
from synograph.cli.export import output_option, property_option
from synograph.cli.flags import add_group_flags, given_settings, open_synograph
from synograph.cli.help import Group
from synograph.cli.output import json_option, open_output, print_json, print_table, printable
from synograph.core.words import plural

if TYPE_CHECKING:
    from synograph.advice.ask import AdviceReport


@click.group(cls=Group)
def advice() -> None:
    """Exchange, show and forget a language model's advice on which values mean the same.

    `synograph build --adviser MODEL --adviser-url URL` asks a server directly.

    Examples:
        synograph advice status
    """


@advice.command()
@output_option
@property_option
def export(output: Path | None, properties: tuple[str, ...]) -> None:
    """Write the open questions as an OpenAI batch file, for the model that --adviser names.

    Examples:
        synograph advice export --adviser my-model -o questions.jsonl
    """
    from synograph.build.advice import UNNAMED

    with open_output(output) as file:
        report = open_synograph().advice.export(file, properties=properties)
    tokens = describe_tokens(report.tokens)
    lines = [f"Wrote {plural(report.requests, 'request')}, of about {tokens}."]
    if report.left:
        lines.append(f"{plural(report.left, 'more question')} did not fit --adviser-budget.")
    if report.requests and report.model == UNNAMED:
        lines.append(f"They are for {UNNAMED!r}. Most services need a name: give --adviser MODEL.")
    click.echo(
        "\n".join(lines) if report.requests or report.left else "No question is open.", err=True
    )


@advice.command("import")
@click.argument("file")
@json_option
def import_(file: str, as_json: bool) -> None:
    """Store and apply the answers in FILE, the output of a batch.

    Examples:
        synograph advice import answers.jsonl
    """
    report = open_synograph().advice.import_file(file)
    if as_json:
        print_json(report)
        return
    click.echo(f"Added {plural(report.added, 'answer')}; {report.unchanged:,} were there already.")
    _print(describe_faults(report.faults, "line"))
    for adviser in report.advisers:
        click.echo(printable(describe_standing(adviser)))
    if report.ready:
        verb = "is" if report.ready == 1 else "are"
        click.echo(
            f"{plural(report.ready, 'more question')} {verb} ready for `synograph advice export`. "
            "A join stays a suggestion until it is confirmed."
        )
    elif report.faults:
        click.echo("`synograph advice export` writes the questions that are still open.")


@advice.command()
@json_option
def status(as_json: bool) -> None:
    """Show the models that have answered, what their answers do, and what is still open.

    Examples:
        synograph advice status
    """
    report = open_synograph().advice.status()
    if as_json:
        print_json(report)
        return
    if not report.advisers:
        click.echo("No model has answered. `synograph build --adviser MODEL` asks one.")
        return
    for adviser in report.advisers:
        click.echo(printable(describe_standing(adviser)))
        click.echo(f"  {plural(adviser.answers, 'answer')}, {describe_tokens(adviser.tokens)}.")
    if report.properties:
        click.echo()
        print_table(
            ["property", "answers", "set aside", "joined", "suggested", "open questions"],
            (
                [p.name, p.answers, p.set_aside, p.joined, p.unsure, p.left]
                for p in report.properties
            ),
        )
    if report.unasked:
        click.echo(f"No answers for {plural(len(report.unasked), 'property', 'properties')}.")


@advice.command()
@property_option
def forget(properties: tuple[str, ...]) -> None:
    """Delete stored answers, and mine their properties without them.

    With --adviser MODEL, only that model's answers are deleted. Decisions always stay.

    Examples:
        synograph advice forget --adviser my-model
    """
    model = given_settings().get("adviser")
    forgotten = open_synograph().advice.forget(model=model, properties=properties)
    click.echo(f"Forgot {plural(forgotten, 'answer')}.")


add_group_flags(advice, AdviceSettings)


def print_advice_report(report: "AdviceReport", *, dry_run: bool, run: str = "build") -> None:
    _print(describe_asking(report, dry_run=dry_run, run=run))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(printable(line))
