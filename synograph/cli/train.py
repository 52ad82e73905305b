"""synograph train"""

from pathlib import Path
from typing import Any

import click

from synograph.cli.flags import open_synograph
from synograph.cli.help import Group, options_under, together
from synograph.cli.output import json_option, print_json
from synograph.core.words import plural
from synograph.models.training.plan import (
    DEFAULT_PARSER,
    MOST_MASKS,
    Boosting,
    Schedule,
    TrainingReport,
)

loop_option = options_under("Options for the training loop")
source_option = options_under("Options for choosing synonyms")
loss_option = options_under("Options for the loss")

shared_options = together(
    click.argument("corpus", nargs=-1, type=click.Path(path_type=Path)),
    click.option("--model", required=True, help="Start from the model of this name or folder."),
    click.option(
        "--output", required=True, type=click.Path(), help="Write the result to this new folder."
    ),
    json_option,
    loop_option("--epochs", default=Schedule.epochs, help="Pass over the examples this often."),
    loop_option(
        "--batch-size", default=Schedule.batch_size, help="Use this many examples in each step."
    ),
    loop_option(
        "--learning-rate",
        default=Schedule.learning_rate,
        help="Give the Adam optimiser this learning rate.",
    ),
    loop_option(
        "--max-tokens",
        default=Schedule.max_tokens,
        help="Use only sentences that have fewer tokens than this.",
    ),
    loop_option("--seed", default=Schedule.seed, help="Seed every random choice with this number."),
    loop_option(
        "--max-steps",
        type=int,
        help="Stop after this many steps. The same command with a higher number resumes there.",
    ),
    loop_option(
        "--checkpoint-steps",
        default=Schedule.checkpoint_steps,
        help="Save a checkpoint each time that this many steps are done.",
    ),
)


@click.group(cls=Group)
def train() -> None:
    """Train a language model further, into a folder that Synograph accepts as a model.

    A CORPUS is plain text or CoNLL-U, and may be compressed. After an interruption, the same
    command resumes from its last checkpoint.

    Examples:
        synograph train ant book.txt --model google-bert/bert-base-uncased --output ant-model
    """


@train.command()
@shared_options
@click.option("--parser", default=DEFAULT_PARSER, help="Parse plain text with this spaCy model.")
@click.option("--most-masks", default=MOST_MASKS, help="Mask each word at most this many times.")
def ant(corpus: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Train on masked adjectives and nouns, as the simile paper does.

    Examples:
        synograph train ant book.txt --model google-bert/bert-base-uncased --output ant-model
    """
    _print_report(open_synograph().training.ant(*corpus, **options), as_json)


@train.command()
@shared_options
@source_option("--synsets/--no-synsets", default=True, help="Learn the store's synsets.")
@source_option(
    "--property",
    "properties",
    metavar="PROPERTY",
    multiple=True,
    help="Learn only the synsets of this property.",
)
@source_option(
    "--expansions/--no-expansions", default=True, help="Learn the generated expressions too."
)
@source_option(
    "--lexicon", "lexicons", metavar="FILE", multiple=True, help="Learn this file's synonyms too."
)
@source_option("--wordnet", is_flag=True, help="Learn WordNet's synonyms too.")
@loss_option(
    "--token-level/--no-token-level", default=True, help="Pull synonymous expressions together."
)
@loss_option(
    "--sentence-level/--no-sentence-level",
    default=True,
    help="Pull together sentences that differ by one synonym.",
)
@loss_option(
    "--hold-commonest/--no-hold-commonest",
    default=True,
    help="Keep the embedding of the commonest expression where it was.",
)
@loss_option(
    "--stop-at",
    default=Boosting.stop_at,
    help="Stop pulling a pair once it is closer by this share. With 1, the pull never stops.",
)
def synonyms(corpus: tuple[Path, ...], as_json: bool, **options: Any) -> None:
    """Pull the embeddings of synonyms together, alone and in sentences.

    Examples:
        synograph train synonyms reviews.txt --model FacebookAI/roberta-base --output encoder
    """
    _print_report(open_synograph().training.synonyms(*corpus, **options), as_json)


def _print_report(report: TrainingReport, as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    examples = plural(sum(report.examples.values()), "example")
    click.echo(f"Wrote {report.output} after {plural(report.steps, 'step')} on {examples}.")
    if report.steps < report.planned_steps:
        click.echo(f"All the epochs take {report.planned_steps:,}. A higher --max-steps goes on.")
