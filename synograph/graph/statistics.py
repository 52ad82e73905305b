"""Count values in GDS, and keep each property's statistics on its node."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict

from more_itertools import chunked, constrained_batches

from synograph.core.facts import RDFS_LABEL
from synograph.core.properties import Assessment, Distribution
from synograph.core.synsets import Value
from synograph.graph.database import BATCH_ROWS, Database, Transaction, projected
from synograph.graph.store_node import raise_revision

MAX_NAME_LENGTH = 300
VALUES_PER_PROJECTION = 500_000

Sampled = tuple[Distribution, list[Value]]  # with the commonest values


def stale_properties(database: Database) -> dict[str, int]:
    """Those whose facts have changed since they were measured, and how many values each has."""
    return sizes(database, [iri for (iri,) in database.read("statistics/stale")])


def sizes(database: Database, iris: Sequence[str]) -> dict[str, int]:
    """How many values each has."""
    return dict(map(tuple, database.read("statistics/sizes", iris=iris))) if iris else {}


def projections(sizes: Mapping[str, int]) -> Iterable[Sequence[str]]:
    """The properties in groups whose values can be counted together."""
    return constrained_batches(
        sizes, VALUES_PER_PROJECTION, get_len=sizes.__getitem__, strict=False
    )


def without_values(database: Database, iris: Sequence[str]) -> set[str]:
    return {iri for (iri,) in database.read("statistics/without_values", iris=iris)}


def count_values(database: Database, iris: Sequence[str]) -> None:
    """Set each value's count to its degree, and delete the values that nothing needs."""
    with projected(database, "statistics/project", iris=iris) as graph:
        changed = database.write("statistics/changed_counts", graph=graph)[0]["rows"]
    for rows in chunked(changed, BATCH_ROWS):
        database.write("statistics/set_counts", rows=rows)


def name_properties(database: Database) -> None:
    """By their labels, where those are loaded."""

    def work(transaction: Transaction) -> None:
        query = "statistics/name_properties"
        if renamed := transaction.run(query, label=RDFS_LABEL, length=MAX_NAME_LENGTH):
            raise_revision(transaction, sorted(row["iri"] for row in renamed))

    database.transact(work)


def drop_empty_properties(database: Database) -> None:
    database.write("statistics/drop_empty")


def distributions(database: Database, iris: Sequence[str], sample_size: int) -> list[Sampled]:
    rows = database.read("statistics/distributions", iris=iris, sample_size=sample_size)
    return [
        (Distribution(**row["distribution"]), [Value(**value) for value in row["sample"]])
        for row in rows
    ]


def save(database: Database, measured: Sequence[tuple[Distribution, Assessment]]) -> None:
    def work(transaction: Transaction) -> None:
        rows = [asdict(distribution) | asdict(assessment) for distribution, assessment in measured]
        transaction.run_batches("statistics/save", rows)
        raise_revision(transaction, sorted(row["iri"] for row in rows))

    database.transact(work)
