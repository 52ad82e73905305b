"""Decision nodes. They have no edges, so no change to facts or synsets can take one away."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, TypeVar

from synograph.decisions.decision import Decision, Term, oldest_first
from synograph.decisions.kinds import KINDS
from synograph.graph.database import Database, Transaction

D = TypeVar("D", bound=Decision)


def about(transaction: Transaction, iris: Sequence[str]) -> dict[str, list[Decision]]:
    """All that bind each property, and so of a pool's leader those about any of the pool."""
    return _binding(iris, transaction.run("decisions/about", iris=iris))


def binding(database: Database, iris: Sequence[str]) -> dict[str, list[Decision]]:
    """As `about`, outside a transaction."""
    return _binding(iris, database.read("decisions/about", iris=iris))


def _binding(iris: Sequence[str], rows: Sequence[Any]) -> dict[str, list[Decision]]:
    found: dict[str, list[Decision]] = {iri: [] for iri in iris}
    for row in rows:
        found[row["iri"]] += (each.within(row["iri"]) for each in _from_rows([row]))
    return {iri: sorted(decisions, key=oldest_first) for iri, decisions in found.items()}


def of_kind(database: Database, kind: type[D]) -> list[D]:
    names = [name for name, each in KINDS.items() if issubclass(each, kind)]
    return kind.among(_from_rows(database.read("decisions/all", kinds=names)))


def all_within(transaction: Transaction) -> list[Decision]:
    return _from_rows(transaction.run("decisions/all", kinds=None))


def listed(database: Database, iri: str | None = None) -> list[Decision]:
    if iri is None:
        return _from_rows(database.read("decisions/all", kinds=None))
    return _from_rows(database.read("decisions/about", iris=[iri]))


def by_id(transaction: Transaction, id: str) -> Decision | None:
    return next(iter(_from_rows(transaction.run("decisions/by_id", id=id))), None)


def amend(transaction: Transaction, add: Sequence[Decision], undo: Sequence[Decision]) -> None:
    transaction.run_batches("decisions/delete", [decision.id for decision in undo])
    transaction.run_batches("decisions/add", [_to_node(decision) for decision in add])
    if any(decision.simile for decision in (*add, *undo)):
        transaction.run("similes/raise_revision")


def _to_node(decision: Decision) -> dict[str, Any]:
    """A node's fields cannot nest, so two are JSON."""
    fields = asdict(decision)
    return fields | {
        "values": json.dumps(fields["values"], ensure_ascii=False),
        "replaced": json.dumps(fields["replaced"]) if decision.replaced else None,
        "request_id": decision.request_id or None,
        **decision.for_browser(),
    }


def _from_rows(rows: Iterable[Any]) -> list[Decision]:
    decisions = (
        _decision(
            node | {name: json.loads(node.get(name, "[]")) for name in ("values", "replaced")}
        )
        for node in (row["decision"] for row in rows)
    )
    return sorted(decisions, key=oldest_first)


def _decision(fields: Mapping[str, Any]) -> Decision:
    return KINDS[fields["kind"]](
        property=fields["property"],
        values=tuple(Term(**term) for term in fields["values"]),
        text=fields["text"],
        simile=tuple(fields["simile"]),
        others=tuple(fields.get("others", ())),
        parts=tuple(fields.get("parts", ())),
        author=fields["author"],
        time=fields["time"],
        replaced=tuple(map(_decision, fields["replaced"])),
        request_id=fields.get("request_id", ""),
    )
