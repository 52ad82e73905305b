"""Ask which of the user's categories a value means, where nothing else could tell.

The questions are those of a build, with categories among the values. Their answers are stored
under a name of their own, so that no build takes a category for a value.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from more_itertools import chunked

from synograph.advice import storage
from synograph.advice.answers import Answer
from synograph.advice.ask import AdviceReport, put
from synograph.advice.blocks import SIZE
from synograph.advice.plan import MAX_CHARACTERS
from synograph.advice.questions import Block, Question
from synograph.advice.storage import CATEGORIES
from synograph.core.digests import digest
from synograph.core.synsets import Value
from synograph.workspace import Workspace

CATEGORIES_IN_BLOCK = 60


class Misfits(NamedTuple):
    """Of one property."""

    iri: str
    name: str  # in plain words
    categories: Sequence[str]
    counts: Mapping[str, int]  # of the texts that have no category yet


class Advised(NamedTuple):
    category: str
    models: list[str]


def ask_for_categories(
    workspace: Workspace, misfits: Sequence[Misfits]
) -> tuple[list[dict[str, Advised]], AdviceReport | None]:
    """For each property, by text. Stored answers count with or without an adviser."""
    database = workspace.database()

    def answers(about: Misfits, *also: str) -> list[Answer]:
        name, models = about.iri + CATEGORIES, {*storage.trusted_models(database), *also}
        stored = storage.answers_about(database, {name: ()})[name]
        return [answer for answer in stored if answer.model in models]

    def plan(model: str) -> list[Question]:
        questions = (each for about in misfits for each in _questions(about, answers(about, model)))
        return sorted(questions, key=lambda question: -question.weight)

    report = put(workspace, database, plan)
    return [_agreed(about, answers(about)) for about in misfits], report


def _questions(about: Misfits, answers: Sequence[Answer]) -> Iterator[Question]:
    """Each text meets every category once."""
    met: dict[str, set[str]] = defaultdict(set)
    for answer in answers:
        for key in answer.block.subjects:
            met[key].update(answer.block.keys)
    ranked = sorted(about.counts, key=lambda text: (-about.counts[text], text))
    values = [_value(text, about.counts[text]) for text in ranked if len(text) <= MAX_CHARACTERS]
    for texts in chunked(about.categories, CATEGORIES_IN_BLOCK):
        categories = list(map(_value, texts))
        unasked = (v for v in values if not all(each.key in met[v.key] for each in categories))
        for subjects in chunked(unasked, SIZE - len(categories)):
            shown = (*categories, *subjects)
            keys = tuple(value.key for value in shown)
            block = Block(about.iri + CATEGORIES, keys, keys[len(categories) :])
            yield Question(block, about.name, shown, sum(value.count for value in subjects))


def _agreed(about: Misfits, answers: Sequence[Answer]) -> dict[str, Advised]:
    """A text that was put with two categories gets neither."""
    categories = {_value(text).key: text for text in about.categories}
    said: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for answer in answers:
        for group in answer.groups:
            for key in set(group).intersection(answer.block.subjects):
                for category in categories.keys() & group:
                    said[key][categories[category]].add(answer.model)
    return {
        text: Advised(category, sorted(models))
        for text in about.counts
        if len(own := said[_value(text).key]) == 1
        for category, models in own.items()
    }


def _value(text: str, count: int = 1) -> Value:
    return Value(digest(text), text, count)
