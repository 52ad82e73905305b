"""Answer, Adviser and Question nodes. They have no edges, so no load or build can take one away."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from synograph.advice import exam
from synograph.advice.answers import Answer, Tokens
from synograph.advice.exam import Grade
from synograph.advice.ledger import Adviser, Ledger
from synograph.advice.questions import Block
from synograph.core.digests import digest
from synograph.core.synsets import Value
from synograph.graph.database import Database, Transaction
from synograph.graph.lease import DryRun
from synograph.mining.advice import Advice

CATEGORIES = " categories"  # after a property's IRI, in the answers about a user's categories


def advice_on(database: Database, values: Mapping[str, Sequence[Value]]) -> dict[str, Advice]:
    return StoredLedger(database).advice_on(values)


class StoredLedger(Ledger):
    def __init__(self, database: Database) -> None:
        self._database, self.is_dry = database, isinstance(database, DryRun)

    def advisers(self) -> dict[str, Adviser]:
        found = {}
        for row in self._database.read("advice/advisers"):
            grade = Grade(**json.loads(row["grade"])) if row["grade"] else None
            standing = exam.standing(grade, row["waived"])
            tokens = Tokens(row["sent"], row["received"])
            found[row["model"]] = Adviser(row["model"], standing, grade, row["answers"], tokens)
        return found

    def waive_exam(self, models: Collection[str], waived: bool) -> None:
        self._database.write("advice/waive", models=sorted(models), waived=waived)

    def answers_about(self, values: Mapping[str, Sequence[Value]]) -> dict[str, list[Answer]]:
        """A pool also has those that its members got before, under the pool's keys."""
        leaders = {iri: iri for iri in values}
        keys = {}
        for iri, own in values.items():
            for value in own:
                for share in value.shares:
                    leaders[share.property], keys[share.key] = iri, value.key
        found: dict[str, list[Answer]] = {iri: [] for iri in values}
        for answer in _answers(self._database.read("advice/answers", iris=sorted(leaders))):
            iri = leaders[answer.block.property]
            found[iri].append(answer if iri == answer.block.property else answer.rekeyed(iri, keys))
        return found

    def keep(self, answers: Sequence[Answer]) -> int:
        """The last answer of an exam and its grade are committed together."""

        def work(transaction: Transaction) -> int:
            (added,) = transaction.run("advice/add_answers", rows=list(map(_to_node, answers)))[0]
            for model in {each.model for each in answers if each.block.property == exam.EXAM}:
                papers = _answers(transaction.run("advice/answers", iris=[exam.EXAM]))
                if grade := exam.grade([each for each in papers if each.model == model]):
                    transaction.run("advice/grade", model=model, grade=json.dumps(asdict(grade)))
            return int(added)

        return self._database.transact(work)

    def is_settled(self, iri: str, state: str) -> bool:
        nodes = self._database.read("advice/questions", ids=[_settled_id(iri)])
        return any(node.get("settled") == state for (node,) in nodes)

    def settle(self, iri: str, state: str) -> None:
        """It is kept as a question about no value."""
        empty = {**asdict(Block(iri, (), ())), "waived": False}
        row = {"id": _settled_id(iri), **empty, "settled": state}
        self._database.write("advice/add_questions", rows=[row])

    def answered_properties(self, model: str | None = None) -> list[str]:
        names = self._database.read("advice/properties", model=model)
        return [iri for (iri,) in names if not iri.endswith(CATEGORIES)]

    def forget(self, model: str | None, iris: Sequence[str] | None) -> int:
        """How many answers went. Without `iris`, the model's exam and standing go too."""
        iris = iris and [*iris, *(iri + CATEGORIES for iri in iris)]

        def work(transaction: Transaction) -> int:
            (forgotten,) = transaction.run("advice/forget_answers", model=model, iris=iris)[0]
            if iris is None:
                transaction.run("advice/forget_advisers", model=model)
            if model is None:
                transaction.run("advice/forget_questions", iris=iris)
            return int(forgotten)

        return self._database.transact(work)

    def keep_exported(self, blocks: Iterable[Block], waived: bool) -> None:
        """An answer names its question only by id, and the facts may change meanwhile."""
        rows = [{"id": block.id, **asdict(block), "waived": waived} for block in blocks]
        self._database.transact(lambda each: each.run_batches("advice/add_questions", rows))

    def exported(self, ids: Collection[str]) -> tuple[list[Block], bool]:
        """Those that are known, and whether their export waived the exam."""
        nodes = [node for (node,) in self._database.read("advice/questions", ids=list(ids))]
        return list(map(_block, nodes)), bool(nodes) and all(node["waived"] for node in nodes)


def _settled_id(iri: str) -> str:
    return digest(("settled", iri))


def _to_node(answer: Answer) -> dict[str, Any]:
    return {
        "id": digest((answer.block.id, answer.model)),
        **asdict(answer.block),
        "model": answer.model,
        "groups": json.dumps(answer.groups),  # Neo4j stores no list of lists
        "broader": json.dumps(answer.broader),
        "labels": answer.labels,
        "placeholders": answer.placeholders,
        **asdict(answer.tokens),
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
    }


def _answers(rows: Iterable[Any]) -> list[Answer]:
    return [
        Answer(
            _block(node),
            node["model"],
            tuple(map(tuple, json.loads(node["groups"]))),
            tuple(node["labels"]),
            tuple(node["placeholders"]),
            Tokens(node["sent"], node["received"]),
            tuple(map(tuple, json.loads(node.get("broader", "[]")))),
        )
        for (node,) in rows
    ]


def _block(node: dict[str, Any]) -> Block:
    keys, subjects = tuple(node["keys"]), tuple(node["subjects"])
    return Block(node["property"], keys, subjects, node.get("confirmation", 0))
