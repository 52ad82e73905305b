"""synograph simile"""

from pathlib import Path
from typing import Any

import click

from synograph.cli.flags import add_group_flags, open_synograph
from synograph.cli.help import Group, together
from synograph.cli.output import json_option, print_json, print_table
from synograph.core.words import plural
from synograph.similes.records import LANGUAGES, Simile, SimileSettings

SUBSETS_SHOWN = 5

file_argument = click.argument("file", type=click.Path(path_type=Path))
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    help="Work in this language. By default, it is guessed from the script.",
)
answer_options = together(
    click.option("--first", default=10, help="Show at most this many similes."),
    click.option("--novelty", default=0.0, help="Favour rarer words by this much, from 0 to 1."),
    click.option("--offensive", is_flag=True, help="Let slurs and obscenities through."),
    click.option("--fresh", is_flag=True, help="Leave out stock similes."),
    json_option,
)


@click.group(cls=Group)
def simile() -> None:
    """Complete similes with a masked language model.

    In "love is as thorny as a rose", love is the tenor, thorny the attribute and rose the vehicle.
    A FILE is a table with those three columns.

    Examples:
        synograph simile generate love thorny
    """


@simile.command()
@click.argument("tenor")
@click.argument("vehicle")
@answer_options
@language_option
def interpret(tenor: str, vehicle: str, as_json: bool, **options: Any) -> None:
    """Show in what way TENOR is like VEHICLE.

    Examples:
        synograph simile interpret love rose
    """
    similes = open_synograph().similes.interpret(tenor, vehicle, **options)
    _print_similes(similes, ("attribute",), as_json)


@simile.command()
@click.argument("words", nargs=-1, metavar="[TENOR] ATTRIBUTE")
@answer_options
@language_option
def generate(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Complete the simile "TENOR is as ATTRIBUTE as something".

    Examples:
        synograph simile generate love thorny
        synograph simile generate cold --novelty 0.3
    """
    if len(words) not in (1, 2):
        raise click.UsageError("Give an attribute, or a tenor and an attribute. Quote a phrase.")
    tenor = words[0] if len(words) == 2 else None
    similes = open_synograph().similes.generate(tenor, words[-1], **options)
    _print_similes(similes, ("vehicle",), as_json)


@simile.command()
@click.argument("sentence")
@answer_options
def explain(sentence: str, as_json: bool, **options: Any) -> None:
    """Find the simile in an English SENTENCE, and show what it means.

    Examples:
        synograph simile explain "Her smile was like the sun."
    """
    similes = open_synograph().similes.explain(sentence, **options)
    _print_similes(similes, ("tenor", "attribute", "vehicle"), as_json)


@simile.command()
@click.argument("sentence")
@answer_options
def suggest(sentence: str, as_json: bool, **options: Any) -> None:
    """Put similes into an English SENTENCE.

    Examples:
        synograph simile suggest "The room was very quiet." --fresh
    """
    _print_similes(open_synograph().similes.suggest(sentence, **options), ("vehicle",), as_json)


@simile.command()
@file_argument
@language_option
@json_option
def probe(file: Path, language: str | None, as_json: bool) -> None:
    """Store the similes for every row of FILE.

    A row with a vehicle is interpreted, and one with an attribute is generated for. After an
    interruption, the same command goes on where it stopped.

    Examples:
        synograph simile probe similes.csv
    """
    report = open_synograph().similes.probe(file, language=language)
    if as_json:
        print_json(report)
    else:
        click.echo(
            f"Probed {plural(report.probed, 'question')}; {report.already_stored:,} stored before."
        )


@simile.command()
@file_argument
@click.option(
    "--method",
    "methods",
    multiple=True,
    help="Measure only these patterns, named as for --simile-patterns.",
)
@language_option
@json_option
def evaluate(file: Path, methods: tuple[str, ...], language: str | None, as_json: bool) -> None:
    """Measure how well each method finds FILE's attributes and vehicles.

    Examples:
        synograph simile evaluate similes.csv
    """
    measures = open_synograph().similes.evaluate(file, methods=methods, language=language)
    if as_json:
        print_json(measures)
        return
    rows = [
        (task, method, *(f"{figure:.3f}" for figure in figures.values()))
        for task, by_method in measures.items()
        for method, figures in by_method.items()
    ]
    print_table(("task", "method", *measures["interpret"]["embedding"]), rows)


@simile.command()
@file_argument
@language_option
@json_option
def search(file: Path, language: str | None, as_json: bool) -> None:
    """Find the patterns that do best on FILE, and use them from now on.

    Examples:
        synograph simile search similes.csv
    """
    reports = open_synograph().similes.search(file, language=language)
    if as_json:
        print_json(reports)
        return
    rows = [
        (task, patterns, f"{mrr:.3f}", "saved as the default" if patterns == report.winner else "")
        for task, report in reports.items()
        for patterns, mrr in [("weighted", report.weighted), *report.subsets.items()][
            : SUBSETS_SHOWN + 1
        ]
    ]
    print_table(("task", "patterns", "mrr", ""), rows)


@simile.command()
@click.option(
    "--all", "everything", is_flag=True, help="Delete those of the current models and patterns too."
)
def forget(everything: bool) -> None:
    """Delete the stored similes of models and patterns that are no longer in use.

    Examples:
        synograph simile forget
    """
    click.echo(f"Forgot {plural(open_synograph().similes.forget(everything=everything), 'probe')}.")


add_group_flags(simile, SimileSettings)


def _print_similes(similes: list[Simile], parts: tuple[str, ...], as_json: bool) -> None:
    if as_json:
        print_json(similes)
        return
    rows = (
        (
            *(getattr(each, part) for part in parts),
            f"{each.score:.3f}",
            each.sentence + (" (stock)" if each.stock else ""),
        )
        for each in similes
    )
    print_table((*parts, "score", "sentence"), rows)
