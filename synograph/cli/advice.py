"""synograph advice"""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from synograph.advice.settings import AdviceSettings
from synograph.cli.export import output_option, property_option
from synograph.cli.flags import add_group_flags, given_settings, open_synograph
from synograph.cli.help import Group
from synograph.cli.output import json_option, open_output, print_json, print_table, printable
from synograph.core.words import plural

if TYPE_CHECKING:
    from synograph.advice.answers import Tokens
    from synograph.advice.ask import AdviceReport
    from synograph.advice.storage import Adviser

MAX_FAULTS_SHOWN = 5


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
    lines = [f"Wrote {plural(report.requests, 'request')}, of about {_tokens(report.tokens)}."]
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
    _print_faults(report.faults, "line")
    if report.faults:
        click.echo("`synograph advice export` writes the questions that are still open.")
    for adviser in report.advisers:
        click.echo(_standing(adviser))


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
        click.echo(_standing(adviser))
        click.echo(f"  {plural(adviser.answers, 'answer')}, {_tokens(adviser.tokens)}.")
    if report.properties:
        click.echo()
        print_table(
            ["property", "answers", "joined", "for review", "open questions"],
            ([p.name, p.answers, p.joined, p.unsure, p.left] for p in report.properties),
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


def print_advice_report(report: "AdviceReport", *, dry_run: bool) -> None:
    model, requests = printable(report.adviser.model), plural(report.requests, "request")
    if not (report.requests or report.left):
        click.echo(f"There is nothing new to ask {model}.")
    elif dry_run:
        click.echo(
            f"Asking {model} would take {requests} and about {_tokens(report.tokens)}. "
            "None was sent."
        )
    else:
        click.echo(f"Asked {model}: {requests}, {_tokens(report.tokens)}.")
    _print_faults(report.faults, "request")
    if report.left:
        budget = "" if report.faults else ", over --adviser-budget"
        verb = "would be left" if dry_run else "left"
        click.echo(f"{plural(report.left, 'question')} {verb} for the next build{budget}.")
    if report.adviser.answers or report.adviser.grade:
        click.echo(_standing(report.adviser))


def _standing(adviser: "Adviser") -> str:
    model, grade = printable(adviser.model), adviser.grade
    marks = grade and (
        f"it found {grade.found} of {grade.pairs} pairs of synonyms, "
        f"and joined {plural(grade.wrong, 'wrong pair')}"
    )
    distrust = "Its answers only feed the review queue; --no-adviser-exam trusts them."
    return {
        "passed": f"{model} passed the exam: {marks}.",
        "waived": f"{model} is trusted without passing the exam.",
        "failed": f"{model} failed the exam: {marks}. {distrust}",
        "unexamined": f"{model} has not finished the exam. {distrust}",
    }[adviser.standing]


def _print_faults(faults: Mapping[str, int], noun: str) -> None:
    for cause, count in list(faults.items())[:MAX_FAULTS_SHOWN]:
        click.echo(f"{plural(count, noun)} failed: {printable(cause).rstrip('.')}.")
    if others := sum(list(faults.values())[MAX_FAULTS_SHOWN:]):
        click.echo(f"{plural(others, noun)} failed for other reasons, which --json lists.")


def _tokens(tokens: "Tokens") -> str:
    return f"{tokens.sent:,} tokens in and {tokens.received:,} out"
