"""The sources that a store knows: each table, and whatever a load has given a name.

A fact lists its sources by id, and leaves the store with the last of them. All RDF that was given
no name is the source UNNAMED, which has no node and is what a fact without a list comes from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from synograph.graph.database import BATCH_ROWS, Database
from synograph.graph.lease import Leased

UNNAMED = 0
EARLIER_TABLES = "earlier tables"  # those of a store before format 3 that cannot be told apart

# What tells a source's rows apart: nothing, running numbers, or names that hold in other sources.
Naming = Literal["position", "number", "key"]


class Fingerprint(NamedTuple):
    """Of the rows that were last loaded, to know them again under another name."""

    digest: str  # in any order
    ordered: str
    sample: Sequence[int]  # hashes of some rows, if nearly all rows differ


@dataclass(frozen=True)
class KnownSource:
    id: int
    name: str
    naming: Naming
    prefix: str  # of its entities' names
    properties: Sequence[str] = ()
    fingerprint: Fingerprint | None = None


class HeldValue(NamedTuple):
    source: int
    key: str
    property: str
    language: str
    subjects: list[str]


def known_sources(database: Database) -> list[KnownSource]:
    """The oldest first."""
    return [
        KnownSource(**fields, fingerprint=fingerprint and Fingerprint(*fingerprint))
        for fields, fingerprint in database.read("sources/all")
    ]


def save_sources(database: Database, sources: Sequence[KnownSource]) -> None:
    if sources:
        database.write("sources/save", rows=list(map(source_node, sources)))


def source_node(source: KnownSource) -> dict[str, object]:
    fields = dict(vars(source))
    fingerprint = fields.pop("fingerprint")
    return fields | (fingerprint._asdict() if fingerprint else {})


def tidy_sources(database: Database) -> None:
    """Forget the properties that a source no longer has, and a source that has none."""
    database.write("sources/tidy")


def count_facts(database: Database) -> dict[int, tuple[int, int]]:
    """By source, its entities and its facts."""
    return {id: (entities, facts) for id, entities, facts in database.read("sources/count")}


def held_values(
    database: Leased, properties: Sequence[str] | None, ids: Sequence[int] | None
) -> Iterator[HeldValue]:
    """The facts that named sources have of these properties. None stands for all."""
    return map(HeldValue._make, database.held.stream("sources/facts", iris=properties, ids=ids))


def unnamed_facts(
    database: Leased, properties: Sequence[str] | None, language: str
) -> Iterator[tuple[list[str], list[list[str]], int]]:
    """Some subjects at a time, the keys of each one's values, and how many facts they have.

    Only the keys are limited to the properties and the language.
    """
    after, wanted = "", {"iris": properties, "language": language, "first": BATCH_ROWS}
    while True:
        subjects, keys, facts = database.held.run("facts/page", after=after, **wanted)[0]
        if not subjects:
            return
        yield subjects, keys, facts
        after = subjects[-1]
