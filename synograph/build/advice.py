"""`Synograph.advice`: export questions, import answers, and see or forget what is stored."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TextIO

from more_itertools import always_iterable

from synograph.advice import exam
from synograph.advice.answers import Answer, Tokens, UnansweredError, read_answer, read_reply
from synograph.advice.batches import Result, read_results, write_questions
from synograph.advice.ledger import Adviser
from synograph.advice.plan import MiningPlan, counted
from synograph.advice.questioner import Questioner
from synograph.advice.questions import Block, Question
from synograph.advice.settings import AdviceSettings
from synograph.advice.storage import StoredLedger
from synograph.build.build import build_marked, mining_input
from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import Property, not_mined
from synograph.graph import properties as graph
from synograph.graph.database import Database
from synograph.graph.lease import lease
from synograph.mining.consensus.consensus import Consensus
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
    ready: int = 0  # questions that are now open about the same properties


@dataclass(frozen=True)
class AdvisedProperty:
    iri: str
    name: str
    answers: int
    joined: int  # values that advice joins to a commoner one
    unsure: int  # pairs that are only suggested
    left: int  # questions that are still open
    set_aside: int = 0  # answers that failed the checks


@dataclass(frozen=True)
class AdviceStatus:
    advisers: list[Adviser]
    properties: list[AdvisedProperty]
    unasked: list[str]  # IRIs of mined properties that have no answer


@dataclass(frozen=True)
class OpenQuestion:
    id: str
    property: str  # in plain words
    values: list[dict[str, int | str]]  # each has `n`, `text` and `count`


class AdviceService:
    """`Synograph.advice`. An import and a `forget` take effect at once."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def export(self, file: TextIO, *, properties: Sequence[str] = ()) -> AdviceExport:
        """Write the open questions as an OpenAI batch file, for the model that `adviser` names.

        >>> with open("questions.jsonl", "w", encoding="utf-8") as file:
        ...     graph.advice.export(file, properties=["runwaySurface"])
        """
        settings, ledger = (
            self._workspace.read(AdviceSettings),
            StoredLedger(self._workspace.writable()),
        )
        model = settings.adviser or UNNAMED
        questions = self._open(settings.adviser, properties)
        known = ledger.adviser(model).standing == "waived"
        waived = known if settings.waives_exam is None else settings.waives_exam
        if questions and not waived:
            # Even after a pass: the answers may come from another model than the one named.
            questions = exam.QUESTIONS + questions
        afforded = questions[: settings.adviser_budget]
        blocks = (each.block for each in afforded if each.block.property != exam.EXAM)
        ledger.keep_exported(blocks, waived)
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
        blocks, waived = self._blocks({result.id for result in results} - {""}, settings.adviser)
        if not blocks:
            raise InputError(f"{file} answers no question of this store.")
        answers: list[Answer] = []
        faults: Counter[str] = Counter()
        for result in results:
            try:
                answers.append(_answer(result, blocks, settings.adviser))
            except UnansweredError as error:
                faults[str(error)] += 1
        said = settings.waives_exam
        return self._keep(answers, faults, (waived or None) if said is None else said)

    def questions(
        self, model: str, *, properties: Sequence[str] = (), first: int = 10
    ) -> list[OpenQuestion]:
        """Return some open questions for a model that you ask yourself, its exam first.

        >>> asked = graph.advice.questions("my-model", properties=["runwaySurface"])
        """
        ledger, plan = StoredLedger(self._workspace.writable()), self._plan(model)
        questions: list[Question] = []
        for iri in self._mined(properties):
            if len(questions) < first:
                questions += plan.questions(only={iri})
        adviser = ledger.adviser(model)
        if adviser.standing == "unexamined" and (questions or adviser.answers):
            questions = exam.open_papers(ledger.exam_answers(model)) + questions
        chosen = questions[: max(0, first)]
        ledger.keep_exported((q.block for q in chosen if q.block.property != exam.EXAM), False)
        return [OpenQuestion(q.block.id, q.property_name, q.numbered()) for q in chosen]

    def answer(self, model: str, replies: Mapping[str, Mapping[str, object]]) -> AdviceImport:
        """Store and apply the model's replies, by the ids of `questions`.

        >>> graph.advice.answer("my-model", {asked[0].id: {"groups": [[1, 2]]}})
        """
        blocks, _ = self._blocks(set(replies), model)
        answers: list[Answer] = []
        faults: Counter[str] = Counter()
        for id, reply in replies.items():
            try:
                answers.append(read_reply(reply, _block(blocks, id), model))
            except UnansweredError as error:
                faults[str(error)] += 1
        return self._keep(answers, faults, None)

    def status(self) -> AdviceStatus:
        """Return the models that have answered, what their answers do, and what is still open.

        >>> graph.advice.status().advisers
        []
        """
        ledger, mining = StoredLedger(self._workspace.database()), mining_input(self._workspace)
        model, miner = self._workspace.read(AdviceSettings).adviser, mining.miner
        rows, unasked = [], []
        for each in mining.properties:
            values = mining.values(each)
            if not (advice := ledger.advice_on({each.iri: values})[each.iri]):
                unasked.append(each.iri)
                continue
            sizes = []
            for analysis in miner.analyse(each, values):
                said = Consensus(analysis, advice, miner.threshold)
                asking = Questioner(each.iri, analysis, counted(advice, model), miner.threshold)
                sizes.append(map(len, (said.same, said.unsure, asking.questions(), said.set_aside)))
            totals = map(sum, zip((0, 0, 0, 0), *sizes, strict=True))
            rows.append(AdvisedProperty(each.iri, each.name, len(advice), *totals))
        return AdviceStatus(list(ledger.advisers().values()), rows, unasked)

    def forget(self, *, model: str | None = None, properties: Sequence[str] = ()) -> int:
        """Delete the answers of one model, about some properties, or all, and return how many.

        >>> graph.advice.forget(model="my-model")
        """
        with lease(self._workspace.writable(), self._workspace.progress) as database:
            ledger = StoredLedger(database)
            if model is not None and model not in ledger.advisers():
                raise NotFoundError(
                    f"No model {model!r} has answered. `synograph advice status` lists them."
                )
            named = [iri for p in _named(database, properties) for iri in p.pool or [p.iri]]
            iris = set(named or ledger.answered_properties(model))
            forgotten = ledger.forget(model, named or None)
        self._apply(iris)
        return forgotten

    def _keep(
        self, answers: Sequence[Answer], faults: Counter[str], waive: bool | None
    ) -> AdviceImport:
        models = sorted({answer.model for answer in answers})
        with lease(self._workspace.writable(), self._workspace.progress) as database:
            ledger = StoredLedger(database)
            before = [ledger.adviser(model) for model in models]
            if waive is not None:
                ledger.waive_exam(models, waive)
            added = ledger.keep(answers)
            advisers = [ledger.adviser(model) for model in models]
            iris = {answer.block.property for answer in answers} - {exam.EXAM}
            for old, new in zip(before, advisers, strict=True):
                if old.standing != new.standing:  # and with it the worth of its earlier answers
                    iris.update(ledger.answered_properties(new.model))
        self._apply(iris)
        ready = self._plan(next(iter(models), None)).questions(only=iris) if iris else []
        causes = dict(faults.most_common())
        return AdviceImport(added, len(answers) - added, causes, advisers, len(ready))

    def _plan(self, model: str | None) -> MiningPlan:
        workspace, ledger = self._workspace, StoredLedger(self._workspace.writable())
        return MiningPlan(ledger, mining_input(workspace), model, workspace.progress, settles=True)

    def _open(self, model: str | None, names: Sequence[str] = ()) -> list[Question]:
        return self._plan(model).questions(only=set(self._mined(names)))

    def _mined(self, names: Sequence[str]) -> list[str]:
        """The IRIs of these properties, or of all that are mined."""
        mined = [property.iri for property in mining_input(self._workspace).properties]
        named = _named(self._workspace.database(), names)
        if unmined := [property for property in named if property.iri not in mined]:
            raise not_mined(unmined[0].name)
        return [property.iri for property in named] or mined

    def _blocks(self, ids: set[str], model: str | None) -> tuple[dict[str, Block], bool]:
        """Those of these questions that are known, and whether their export waived the exam."""
        exported, waived = StoredLedger(self._workspace.writable()).exported(ids)
        blocks = {block.id: block for block in (*exported, *(q.block for q in exam.QUESTIONS))}
        if not ids <= blocks.keys():
            # Exported by another store with the same facts, or before a `forget`.
            blocks = {each.block.id: each.block for each in self._open(model)} | blocks
        return {id: blocks[id] for id in ids & blocks.keys()}, waived

    def _apply(self, iris: set[str]) -> None:
        if iris:
            build_marked(self._workspace, iris)


def _answer(result: Result, blocks: dict[str, Block], default_model: str | None) -> Answer:
    if isinstance(result.outcome, UnansweredError):
        raise result.outcome
    block = _block(blocks, result.id)
    name = "".join(filter(str.isprintable, result.outcome.model or ""))[:MAX_NAME_CHARACTERS]
    return read_answer(result.outcome, block, name or default_model or UNNAMED)


def _block(blocks: Mapping[str, Block], id: str) -> Block:
    if id not in blocks:
        raise UnansweredError("it answers no question of this store")
    return blocks[id]


def _named(database: Database, names: Collection[str]) -> list[Property]:
    found = (graph.require_property(database, name) for name in always_iterable(names))
    return list(dict.fromkeys(found))
