"""`Synograph.advice`: export questions, import answers, and see or forget what is stored."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TextIO

from more_itertools import always_iterable

from synograph.advice import exam, plan, storage
from synograph.advice.answers import Answer, Tokens, UnansweredError, read_answer
from synograph.advice.batches import Result, read_results, write_questions
from synograph.advice.consensus import weigh
from synograph.advice.questions import Block, Question
from synograph.advice.settings import AdviceSettings
from synograph.advice.storage import Adviser
from synograph.build.build import build_marked, mining_input
from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import Property, not_mined
from synograph.graph import properties as graph
from synograph.graph.database import Database
from synograph.graph.lease import lease
from synograph.workspace import Workspace

UNNAMED = "unnamed-model"
MAX_NAME_CHARACTERS = 200


@dataclass(frozen=True)
class AdviceExport:
    model: str
    requests: int
    left: int  # open questions beyond the budget
    tokens: Tokens  # an estimate


@dataclass(frozen=True)
class AdviceImport:
    added: int
    unchanged: int
    faults: dict[str, int]  # why lines gave no answer
    advisers: list[Adviser]


@dataclass(frozen=True)
class AdvisedProperty:
    iri: str
    name: str
    answers: int
    joined: int  # values that advice joins to a commoner one
    unsure: int  # pairs for the review queue
    left: int  # questions that are still open


@dataclass(frozen=True)
class AdviceStatus:
    advisers: list[Adviser]
    properties: list[AdvisedProperty]
    unasked: list[str]  # IRIs of mined properties that have no answer


class AdviceService:
    """`Synograph.advice`. An import and a `forget` take effect at once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def export(self, file: TextIO, *, properties: Sequence[str] = ()) -> AdviceExport:
        """Write the open questions as an OpenAI batch file, for the model that `adviser` names.

        >>> with open("questions.jsonl", "w", encoding="utf-8") as file:
        ...     graph.advice.export(file, properties=["runwaySurface"])
        """
        settings, database = self._workspace.read(AdviceSettings), self._workspace.writable()
        model = settings.adviser or UNNAMED
        questions = self._open(properties)
        known = storage.adviser(database, model).standing == "waived"
        waived = known if settings.waives_exam is None else settings.waives_exam
        if questions and not waived:
            # Even after a pass: the answers may come from another model than the one named.
            questions = exam.QUESTIONS + questions
        afforded = questions[: settings.adviser_budget]
        blocks = (each.block for each in afforded if each.block.property != exam.EXAM)
        storage.keep_exported(database, blocks, waived)
        write_questions(afforded, model, settings.adviser_tokens, file)
        tokens = sum((Tokens(*each.estimated_tokens()) for each in afforded), Tokens())
        return AdviceExport(model, len(afforded), len(questions) - len(afforded), tokens)

    def import_file(self, file: str | PathLike[str]) -> AdviceImport:
        """Store the answers of a batch's output file. A question without one stays open.

        >>> graph.advice.import_file("answers.jsonl").added
        """
        settings = self._workspace.read(AdviceSettings)
        results = list(read_results(Path(file)))
        if not any(result.id for result in results):
            raise InputError(f"{file} is not a batch's output: no line is JSON with a custom_id.")
        with lease(self._workspace.writable(), self._workspace.progress) as database:
            blocks, waived = self._blocks(database, {result.id for result in results} - {""})
            if not blocks:
                raise InputError(f"{file} answers no question of this store.")
            answers: list[Answer] = []
            faults: Counter[str] = Counter()
            for result in results:
                try:
                    answers.append(_answer(result, blocks, settings.adviser))
                except UnansweredError as error:
                    faults[str(error)] += 1
            models = sorted({answer.model for answer in answers})
            if settings.waives_exam is not None:
                storage.waive_exam(database, models, settings.waives_exam)
            elif waived:
                storage.waive_exam(database, models, True)
            added = storage.keep(database, answers)
            # A model's standing may have changed, and with it the worth of its earlier answers.
            iris = {iri for model in models for iri in storage.answered_properties(database, model)}
            advisers = [storage.adviser(database, model) for model in models]
        self._apply(iris)
        return AdviceImport(added, len(answers) - added, dict(faults.most_common()), advisers)

    def status(self) -> AdviceStatus:
        """Return the models that have answered, what their answers do, and what is still open.

        >>> graph.advice.status().advisers
        []
        """
        database, mining = self._workspace.database(), mining_input(self._workspace)
        trusted, rows, unasked = storage.trusted_models(database), [], []
        counting = trusted | {self._workspace.read(AdviceSettings).adviser}
        for each in mining.properties:
            values = mining.values(each)
            if answers := storage.answers_about(database, {each.iri: values})[each.iri]:
                advice = weigh(answers, values, trusted)
                counted = [answer for answer in answers if answer.model in counting]
                left = plan.questions_about(mining.miner, each, values, counted)
                sizes = map(len, (answers, advice.same, advice.unsure, left))
                rows.append(AdvisedProperty(each.iri, each.name, *sizes))
            else:
                unasked.append(each.iri)
        return AdviceStatus(list(storage.advisers(database).values()), rows, unasked)

    def forget(self, *, model: str | None = None, properties: Sequence[str] = ()) -> int:
        """Delete the answers of one model, about some properties, or all, and return how many.

        >>> graph.advice.forget(model="my-model")
        """
        with lease(self._workspace.writable(), self._workspace.progress) as database:
            if model is not None and model not in storage.advisers(database):
                raise NotFoundError(
                    f"No model {model!r} has answered. `synograph advice status` lists them."
                )
            named = [iri for p in _named(database, properties) for iri in p.pool or [p.iri]]
            iris = set(named or storage.answered_properties(database, model))
            forgotten = storage.forget(database, model, named or None)
        self._apply(iris)
        return forgotten

    def _open(self, names: Sequence[str] = ()) -> list[Question]:
        workspace, mining = self._workspace, mining_input(self._workspace)
        database, model = workspace.database(), workspace.read(AdviceSettings).adviser
        if names:
            mined = {property.iri: property for property in mining.properties}
            named = _named(database, names)
            if unmined := [property for property in named if property.iri not in mined]:
                raise not_mined(unmined[0].name)
            mining = mining._replace(properties=[mined[property.iri] for property in named])
        return plan.open_questions(database, mining, model, workspace.progress)

    def _blocks(self, database: Database, ids: set[str]) -> tuple[dict[str, Block], bool]:
        """Those of these questions that are known, and whether their export waived the exam."""
        exported, waived = storage.exported(database, ids)
        blocks = {block.id: block for block in (*exported, *(q.block for q in exam.QUESTIONS))}
        if not ids <= blocks.keys():
            # Exported by another store with the same facts, or before a `forget`.
            blocks = {each.block.id: each.block for each in self._open()} | blocks
        return {id: blocks[id] for id in ids & blocks.keys()}, waived

    def _apply(self, iris: set[str]) -> None:
        if iris:
            build_marked(self._workspace, iris)


def _answer(result: Result, blocks: dict[str, Block], default_model: str | None) -> Answer:
    if isinstance(result.outcome, UnansweredError):
        raise result.outcome
    if result.id not in blocks:
        raise UnansweredError("it answers no question of this store")
    name = "".join(filter(str.isprintable, result.outcome.model or ""))[:MAX_NAME_CHARACTERS]
    return read_answer(result.outcome, blocks[result.id], name or default_model or UNNAMED)


def _named(database: Database, names: Collection[str]) -> list[Property]:
    found = (graph.require_property(database, name) for name in always_iterable(names))
    return list(dict.fromkeys(found))
