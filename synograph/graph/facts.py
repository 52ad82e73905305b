"""Add and remove facts, a batch to a transaction. Each batch can be repeated without harm.

The transaction that changes a property also marks it stale, so no crash can hide a change.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any

from more_itertools import chunked, constrained_batches
from neo4j import Record

from synograph.core.facts import RDFS_LABEL, Fact, display_name, local_name
from synograph.core.progress import Advance, Progress
from synograph.graph.database import BATCH_ROWS, Database, Transaction
from synograph.graph.lease import Leased
from synograph.graph.stage import Stage, StagedValue

BATCH_CHARACTERS = 8_000_000

Batch = dict[str, list[str]]  # by subject, the keys of its values
Write = Callable[[Transaction, Batch, int], list[Record]]  # for one source


def add(database: Leased, stage: Stage, progress: Progress) -> int:
    """Add the stage's facts, and say how many of them the store had from no source."""
    if not (count := stage.count("facts")):
        return 0
    with progress.task("Adding facts", stage.count("counted") + count) as advance:
        _add_values(database, stage.values(), advance)
        return _change(database, _add, stage.facts("facts"), advance)


def remove(
    database: Leased, stage: Stage, table: str, progress: Progress, *, whatever_source: bool = False
) -> int:
    """Take the table's facts from their sources, and say how many of them left the store."""

    def write(transaction: Transaction, batch: Batch, source: int) -> list[Record]:
        return _of_known(transaction, "facts/remove", batch, None if whatever_source else source)

    if not (count := stage.count(table)):
        return 0
    with progress.task("Removing facts", count) as advance:
        return _change(database, write, stage.facts(table), advance)


def add_untrimmed(database: Leased, stage: Stage) -> None:
    """How the cells of tables have values that were trimmed."""
    by_value = (
        [key, [text for _, text in own]] for key, own in groupby(stage.untrimmed(), itemgetter(0))
    )
    for rows in chunked(by_value, BATCH_ROWS):
        database.transact(partial(_write_values, name="facts/add_untrimmed", rows=rows))


def facts_about(database: Database, subjects: Collection[str]) -> Iterator[Fact]:
    return (Fact(*row) for row in database.read("facts/of_subjects", subjects=sorted(subjects)))


def _add_values(database: Leased, values: Iterable[StagedValue], advance: Advance) -> None:
    batches = constrained_batches(
        values, BATCH_CHARACTERS, BATCH_ROWS, lambda value: len(value.lexical)
    )
    for rows in database.ahead(list(map(_value_row, batch)) for batch in batches):
        database.transact(partial(_write_values, name="facts/merge_values", rows=rows))
        advance(len(rows))


def _write_values(transaction: Transaction, name: str, rows: Sequence[Any]) -> None:
    _mark_stale(transaction, {row["property"] for row in transaction.run(name, rows=rows)})


def _add(transaction: Transaction, batch: Batch, source: int) -> list[Record]:
    """A new entity's facts need no check, which makes them much faster to write."""
    known = set(transaction.run("facts/known", subjects=list(batch))[0]["subjects"])
    tallies = _of_known(
        transaction, "facts/add", {iri: batch[iri] for iri in sorted(known)}, source
    )
    places: dict[str, int] = {}
    rows = [
        [subject, display_name(subject), [places.setdefault(key, len(places)) for key in keys]]
        for subject, keys in batch.items()
        if subject not in known
    ]
    if rows:
        tallies += transaction.run(
            "facts/create", rows=rows, keys=list(places), label=RDFS_LABEL, source=source
        )
    return tallies


def _of_known(
    transaction: Transaction, name: str, batch: Batch, source: int | None
) -> list[Record]:
    rows = list(map(list, batch.items()))
    return transaction.run(name, rows=rows, label=RDFS_LABEL, source=source) if rows else []


def _change(
    database: Leased, write: Write, facts: Iterable[tuple[int, str, str]], advance: Advance
) -> int:
    def work(transaction: Transaction, batch: Batch, source: int) -> int:
        tallies = write(transaction, batch, source)
        relabelled = [[iri, display_name(iri)] for row in tallies for iri in row["relabelled"]]
        renamed = relabelled and transaction.run("facts/rename", rows=relabelled, label=RDFS_LABEL)
        _mark_stale(transaction, {row["property"] for row in [*tallies, *renamed]})
        return sum(row["facts"] for row in tallies)

    changed = 0
    for source, batch in database.ahead(_batches(facts)):
        changed += database.transact(partial(work, batch=batch, source=source))
        advance(sum(map(len, batch.values())))
    return changed


def _batches(facts: Iterable[tuple[int, str, str]]) -> Iterator[tuple[int, Batch]]:
    """A table's row is never divided: after a crash, half of one could not be recognised."""
    for source, own in groupby(facts, itemgetter(0)):
        entities = (
            (subject, keys)
            for subject, rows in groupby(own, itemgetter(1))
            for keys in chunked(map(itemgetter(2), rows), BATCH_ROWS)
        )
        for batch in constrained_batches(entities, BATCH_ROWS, get_len=lambda each: len(each[1])):
            yield source, dict(batch)


def _mark_stale(transaction: Transaction, iris: Iterable[str]) -> None:
    transaction.run_batches("facts/mark_stale", [[iri, local_name(iri)] for iri in sorted(iris)])


def _value_row(value: StagedValue) -> list[Any]:
    text, iri = (
        (display_name(value.lexical), value.lexical) if value.is_iri else (value.lexical, None)
    )
    language, datatype = value.language or None, value.datatype or None
    return [value.key, value.property, text, iri, language, datatype, value.facts]
