"""The open questions: those about values that no answer that counts has been about."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from synograph.advice import storage
from synograph.advice.answers import Answer
from synograph.advice.blocks import lay_out
from synograph.advice.questions import Block, Question
from synograph.core.progress import Progress
from synograph.core.properties import Property, PropertyName
from synograph.core.synsets import Value
from synograph.graph.database import Database
from synograph.mining.analysis import Analysis
from synograph.mining.miner import Miner

# A longer value is left to the scorer. Shortened, two different ones could look the same.
MAX_CHARACTERS = 200


class MiningInput(NamedTuple):
    """What a build mines. `values` gives a property's as mining sees them: pooled, with parts."""

    miner: Miner
    properties: Sequence[Property]
    values: Callable[[Property], Sequence[Value]]


def open_questions(
    database: Database, mining: MiningInput, model: str | None, progress: Progress
) -> list[Question]:
    """The weightiest first. A trusted model's answers count, and so do this model's own."""
    if not mining.miner.scores_pairs:
        progress.note("The method sem4sap takes no advice, so it has no questions.")
        return []
    counting = storage.trusted_models(database) | {model}
    questions: list[Question] = []
    total = sum(property.values for property in mining.properties)
    with progress.task("Choosing questions", total) as advance:
        for property in mining.properties:
            name, values = PropertyName(property.iri, property.name), mining.values(property)
            stored = storage.answers_about(database, {name.iri: values})[name.iri]
            answers = [answer for answer in stored if answer.model in counting]
            questions += questions_about(mining.miner, name, values, answers)
            advance(property.values)
    return sorted(questions, key=lambda question: (-question.weight, question.block.id))


def questions_about(
    miner: Miner, property: PropertyName, values: Sequence[Value], answers: Sequence[Answer]
) -> list[Question]:
    asked = {key for answer in answers for key in answer.block.subjects}
    unasked = {value.key for value in values} - asked
    if not unasked:
        return []
    shown = {key for answer in answers for key in answer.block.keys}
    questions = [
        question
        for analysis in miner.analyse(property, values)
        for question in questions_from(property.iri, analysis, asked, shown)
    ]
    if questions:
        # The rest need no question. Counted as asked, they spare the next build this analysis.
        first = questions[0]
        rest = unasked.difference(*(question.block.subjects for question in questions))
        block = replace(first.block, subjects=(*first.block.subjects, *sorted(rest)))
        questions[0] = replace(first, block=block)
    return questions


def questions_from(
    iri: str, analysis: Analysis, asked: Collection[str] = (), shown: Collection[str] = ()
) -> Iterator[Question]:
    nodes = analysis.nodes
    faces = {}
    for rank, node in enumerate(nodes):
        # A node keeps the value that stood for it before, so that the votes on it add up.
        face = next((value for value in node.values if value.key in shown), node.head)
        if len(face.text) <= MAX_CHARACTERS and not node.placeholder:
            faces[rank] = Value(face.key, face.text, node.count)
    new = {rank for rank in faces if not any(value.key in asked for value in nodes[rank].values)}
    probabilities = {pair: score.probability for pair, score in analysis.scored.items()}
    for layout in lay_out(list(faces), new, probabilities):
        values = tuple(faces[rank] for rank in layout.shown)
        subjects = [value for rank in layout.subjects for value in nodes[rank].values]
        block = Block(iri, _keys(values), _keys(subjects))
        weight = sum(value.count for value in subjects)
        yield Question(block, analysis.knowledge.property_name, values, weight)


def _keys(values: Sequence[Value]) -> tuple[str, ...]:
    return tuple(value.key for value in values)
