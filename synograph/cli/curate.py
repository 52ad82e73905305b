"""synograph curate, synograph explain"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.help import Command, Group
from synograph.cli.lookup import describe
from synograph.cli.output import json_option, open_output, print_json, print_table, printable
from synograph.core.facts import local_name
from synograph.core.words import plural
from synograph.decisions.decision import CurationSettings, Decision, quoted

if TYPE_CHECKING:
    from synograph.curation.review import Question
    from synograph.curation.service import Curation
    from synograph.curation.transaction import Outcome

DECIDE, MANAGE = "Make a decision", "Review and manage decisions"

property_option = click.option(
    "--property", metavar="PROPERTY", required=True, help="Name the property that this is about."
)
only_option = click.option(
    "--property", metavar="PROPERTY", help="Include only the decisions about this property."
)
replace_option = click.option(
    "--replace", is_flag=True, help="Undo the decisions that this one contradicts."
)


@click.group(cls=Group)
def curate() -> None:
    """Correct the synsets. A decision takes effect at once, and binds every later build.

    Name a value by its text, by its IRI or as in N-Triples ("Gift"@de). A synset's id stands for
    its commonest value. Put -- before a value that starts with a dash.

    Examples:
        synograph curate join GRS Grass --property runwaySurface
    """


@curate.command(heading=DECIDE)
@click.argument("a")
@click.argument("b")
@click.argument("more", nargs=-1)
@property_option
@replace_option
@json_option
def join(
    a: str, b: str, more: tuple[str, ...], property: str, replace: bool, as_json: bool
) -> None:
    """Keep two or more values together, and merge their synsets.

    Examples:
        synograph curate join GRS Grass --property runwaySurface
    """
    _report(_curation(replace).join(a, b, property, more=more), as_json)


@curate.command(heading=DECIDE)
@click.argument("a")
@click.argument("b")
@property_option
@replace_option
@json_option
def separate(a: str, b: str, property: str, replace: bool, as_json: bool) -> None:
    """Keep two values apart, and split their synset.

    Examples:
        synograph curate separate Gravel Grass --property runwaySurface
    """
    _report(_curation(replace).separate(a, b, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("narrow")
@click.argument("broad")
@property_option
@replace_option
@json_option
def broader(narrow: str, broad: str, property: str, replace: bool, as_json: bool) -> None:
    """Say that NARROW is a kind of BROAD.

    Examples:
        synograph curate broader Turf Grass --property runwaySurface
    """
    _report(_curation(replace).broader(narrow, broad, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("narrow")
@click.argument("broad")
@property_option
@replace_option
@json_option
def not_broader(narrow: str, broad: str, property: str, replace: bool, as_json: bool) -> None:
    """Say that NARROW is no kind of BROAD.

    Examples:
        synograph curate not-broader "Artificial grass" Grass --property runwaySurface
    """
    _report(_curation(replace).not_broader(narrow, broad, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@property_option
@replace_option
@json_option
def eject(value: str, property: str, replace: bool, as_json: bool) -> None:
    """Take one member out of its synset.

    Examples:
        synograph curate eject Conc. --property runwaySurface
    """
    _report(_curation(replace).eject(value, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@click.argument("label")
@property_option
@replace_option
@json_option
def label(value: str, label: str, property: str, replace: bool, as_json: bool) -> None:
    """Set the label of the synset that has VALUE.

    Examples:
        synograph curate label asphalt Asphalt --property runwaySurface
    """
    _report(_curation(replace).label(value, label, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@property_option
@replace_option
@json_option
def approve(value: str, property: str, replace: bool, as_json: bool) -> None:
    """Keep together all that are in the synset of VALUE.

    Examples:
        synograph curate approve Asphalt --property runwaySurface
    """
    _report(_curation(replace).approve(value, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@property_option
@replace_option
@json_option
def ignore(value: str, property: str, replace: bool, as_json: bool) -> None:
    """Set a junk value aside, as a placeholder.

    Examples:
        synograph curate ignore TBD --property runwaySurface
    """
    _report(_curation(replace).ignore(value, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@click.argument("text")
@property_option
@replace_option
@json_option
def add_variant(value: str, text: str, property: str, replace: bool, as_json: bool) -> None:
    """Add TEXT, which the graph lacks, to the synset of VALUE.

    Examples:
        synograph curate add-variant Asphalt blacktop --property runwaySurface
    """
    _report(_curation(replace).add_variant(value, text, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("text")
@property_option
@replace_option
@json_option
def reject_expression(text: str, property: str, replace: bool, as_json: bool) -> None:
    """Remove a generated expression.

    Examples:
        synograph curate reject-expression "grass strip" --property runwaySurface
    """
    _report(_curation(replace).reject_expression(text, property), as_json)


@curate.command(heading=DECIDE)
@click.argument("tenor")
@click.argument("attribute")
@click.argument("vehicle")
@json_option
def reject_simile(tenor: str, attribute: str, vehicle: str, as_json: bool) -> None:
    """Leave this simile out of every answer. An empty TENOR stands for any.

    Examples:
        synograph curate reject-simile love red tomato
    """
    _report(open_synograph().curation.reject_simile(tenor, attribute, vehicle), as_json)


@curate.command(heading=DECIDE)
@click.argument("verdict", type=click.Choice(["categorical", "not-categorical"]))
@property_option
@replace_option
@json_option
def mark(verdict: str, property: str, replace: bool, as_json: bool) -> None:
    """Have a property mined or not, whatever its score.

    Examples:
        synograph curate mark not-categorical --property elevation
    """
    _report(_curation(replace).mark(property, categorical=verdict == "categorical"), as_json)


@curate.command(heading=DECIDE)
@click.argument("properties", metavar="PROPERTY PROPERTY...", nargs=-1, required=True)
@json_option
def pool(properties: tuple[str, ...], as_json: bool) -> None:
    """Mine several properties as one. The first leads, and every name still answers.

    Examples:
        synograph curate pool runwaySurface surface
    """
    _report(open_synograph().curation.pool(*properties), as_json)


@curate.command(heading=DECIDE)
@click.argument("value")
@click.argument("parts", metavar="[PART]...", nargs=-1)
@property_option
@json_option
def parts(value: str, parts: tuple[str, ...], property: str, as_json: bool) -> None:
    """Say what VALUE lists or, with no PART, that it is no list.

    Examples:
        synograph curate parts "Asphalt/Grass" Asphalt Grass --property runwaySurface
    """
    _report(open_synograph().curation.set_parts(value, parts, property), as_json)


@curate.command(heading=MANAGE)
@click.argument("id")
@json_option
def undo(id: str, as_json: bool) -> None:
    """Take a decision back.

    Examples:
        synograph curate undo 3f2a9c1e
    """
    _report(open_synograph().curation.undo(id), as_json, "Undid")


@curate.command(heading=MANAGE)
@property_option
@click.option(
    "--first", type=click.IntRange(1), default=20, help="Show at most this many questions."
)
@json_option
def review(property: str, first: int, as_json: bool) -> None:
    """Show the doubtful members and suggested merges that matter most.

    Examples:
        synograph curate review --property runwaySurface
    """
    questions = open_synograph().curation.review(property)[:first]
    if as_json:
        print_json(questions)
    elif questions:
        print_table(
            ("value", "other", "now", "facts", "chance same", "reasons"),
            map(_question_row, questions),
        )
    else:
        click.echo("Nothing is in doubt.")


@curate.command("list", heading=MANAGE)
@only_option
@json_option
def list_decisions(property: str | None, as_json: bool) -> None:
    """Show the decisions, the oldest first.

    Examples:
        synograph curate list
    """
    found = open_synograph().curation.decisions(property)
    if as_json:
        print_json([asdict(each) | {"summary": each.summary()} for each in found])
    elif found:
        print_table(("id", "time (UTC)", "author", "property", "decision"), map(_row, found))
    else:
        click.echo("There are no decisions.")


@curate.command(heading=MANAGE)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write to this file instead of standard output.",
)
@only_option
def export(output: Path | None, property: str | None) -> None:
    """Write the decisions as JSON Lines, fit for git.

    Examples:
        synograph curate export -o decisions.jsonl
    """
    curation = open_synograph().curation
    with open_output(output) as file:
        curation.export(file, property)


@curate.command("import", heading=MANAGE)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--replace",
    is_flag=True,
    help="Undo the decisions that FILE lacks or, if it is a table, contradicts.",
)
@json_option
def import_file(file: Path, replace: bool, as_json: bool) -> None:
    """Add the decisions of an export: all of them, or none.

    FILE may also be a csv or tsv from `synograph export` with its labels edited, or the
    suggestions of `synograph normalize` with yes or no under `accept`.

    Examples:
        synograph curate import decisions.jsonl
    """
    report = open_synograph().curation.import_file(file, replace=replace)
    if as_json:
        print_json(report)
        return
    for decision in report.made:
        click.echo(printable(f"Made decision {decision.id}: {decision.summary()}."))
    click.echo(
        f"Added {plural(report.added, 'decision')}, kept {report.unchanged:,} "
        f"and undid {report.undone:,}."
    )
    if report.outdated:
        click.echo(
            f"Passed over {plural(report.outdated, 'row')} with an earlier label, "
            "which has changed since the export."
        )
    if report.waiting:
        click.echo(f"{report.waiting:,} will take full effect when their values have been mined.")


add_group_flags(curate, CurationSettings)


@click.command(cls=Command)
@click.argument("a")
@click.argument("b")
@property_option
@json_option
def explain(a: str, b: str, property: str, as_json: bool) -> None:
    """Show the path that joined two values, or what kept them apart.

    Examples:
        synograph explain Conc. concrete --property runwaySurface
    """
    explanation = open_synograph().curation.explain(a, b, property)
    if as_json:
        print_json(explanation)
        return
    click.echo(printable(explanation.summary))
    if explanation.path:
        click.echo("" if explanation.together else "\nThat overruled this evidence:")
        rows = ((s.one, s.other, s.weight, ", ".join(s.reasons)) for s in explanation.path)
        print_table(("from", "to", "weight", "reasons"), rows)
    if explanation.together:
        for decision in explanation.decisions:
            click.echo(printable(f"They are held by {decision.citation()}."))


def _curation(replace: bool) -> "Curation":
    curation = open_synograph().curation
    return curation.replacing() if replace else curation


def _report(outcome: "Outcome", as_json: bool, verb: str = "Made") -> None:
    if as_json:
        print_json(outcome)
        return
    lines = [f"Undid {decision.citation()}." for decision in outcome.replaced]
    verb = verb if outcome.changed else "Kept"
    lines.append(f"{verb} decision {outcome.decision.id}: {outcome.decision.summary()}.")
    lines += (f"Brought back {decision.citation()}." for decision in outcome.restored)
    if outcome.namesakes:
        named = ", ".join(f"{quoted(each.label)} ({each.id})" for each in outcome.namesakes)
        warning = f"Warning: these synsets now share a label, and are not joined: {named}."
        click.echo(printable(warning), err=True)
    heading = "\n".join(map(printable, lines))
    click.echo("\n\n".join([heading, *map(describe, outcome.synsets)]))


def _row(decision: Decision) -> tuple[str, ...]:
    minute = decision.time[:16].replace("T", " ")
    return decision.id, minute, decision.author, local_name(decision.property), decision.summary()


def _question_row(question: "Question") -> tuple[str | float, ...]:
    now = "together" if question.together else "apart"
    texts = question.value.text, question.other.text
    return *texts, now, question.facts, question.chance, ", ".join(question.reasons)
