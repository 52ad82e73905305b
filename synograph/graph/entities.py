"""Read entities, and which of them each synset has.

Sets of entities travel as Neo4j's node ids, which it reads without touching the nodes. They mean
something only while the versions of their properties last, and are never shown.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from synograph.core.properties import PropertyName
from synograph.graph.database import Database
from synograph.graph.synsets import Entity

Nodes = NDArray[np.int64]  # sorted and distinct

EVERY = 2**31 - 1  # as a `first`


class Source(NamedTuple):
    """A synset or a property, as it is now."""

    id: str
    version: str
    facts: int


class Scope(NamedTuple):
    synsets: dict[str, Source | None]  # by the id that was asked for; none if its facts are gone
    property: Source | None


class EntitySynsetsQuery(NamedTuple):
    iri: str
    property: str | None  # an IRI
    parts: bool
    first: int = EVERY


class EntityValuesQuery(NamedTuple):
    iri: str
    property: str | None  # an IRI, which stands for all of its pool
    first: int = EVERY
    skip: int = 0


class EntityValue(NamedTuple):
    """One of an entity's facts."""

    property: PropertyName
    text: str  # the literal verbatim, or an IRI's name
    language: str
    iri: str  # if the value is one
    datatype: str
    synset: str | None  # an id, if the value has been mined


def scope(database: Database, ids: Sequence[str], property: str | None) -> Scope:
    ((synsets, found),) = database.read("entities/scope", ids=ids, property=property)
    return Scope({id: each and Source(*each) for id, each in synsets}, found and Source(*found))


def of_synsets(database: Database, ids: Sequence[str], parts: bool) -> list[Nodes]:
    return [_nodes(row) for (row,) in database.read("entities/of_synsets", ids=ids, parts=parts)]


def of_property(database: Database, iri: str, parts: bool) -> dict[str, Nodes]:
    """By synset."""
    rows = database.read("entities/of_property", property=iri, parts=parts)
    return {id: _nodes(nodes) for id, nodes in rows}


def facet(database: Database, nodes: Nodes, iri: str, parts: bool) -> dict[str, int]:
    rows = database.read("entities/facet", nodes=nodes.tolist(), property=iri, parts=parts)
    return dict(map(tuple, rows))


def iris(database: Database, sets: Sequence[Nodes]) -> list[list[str]]:
    rows = database.read("entities/iris", lists=[nodes.tolist() for nodes in sets])
    return [row["iris"] for row in rows]


def all_but(database: Database, nodes: Nodes, first: int, after: str) -> tuple[list[str], int]:
    """A page of the IRIs of all other entities, and how many those are."""
    (row,) = database.read("entities/all_but", nodes=nodes.tolist(), first=first, after=after)
    return row["iris"], row["total"] - len(nodes)


def by_iri(database: Database, wanted: Sequence[str]) -> dict[str, Entity]:
    found = database.read("entities/by_iri", iris=wanted)[0]["entities"] if wanted else ()
    return {iri: Entity(iri, name) for iri, name in found}


def synset_ids(database: Database, queries: Sequence[EntitySynsetsQuery]) -> list[list[str]]:
    rows = database.read("entities/synsets", queries=[query._asdict() for query in queries])
    return [row["ids"] for row in rows]


def values(
    database: Database, queries: Sequence[EntityValuesQuery]
) -> list[tuple[list[EntityValue], int]]:
    """A page by property and text, and the number on all pages."""
    rows = database.read("entities/values", queries=[query._asdict() for query in queries])
    return [
        ([EntityValue(PropertyName(*name), **fields) for name, fields in page], total)
        for page, total in rows
    ]


def sampled(database: Database, iri: str, step: int) -> list[tuple[str, int, list[int]]]:
    """The beginning of each value's text, its count, and its entities within the sample."""
    return list(map(tuple, database.read("entities/sampled", iri=iri, step=step)[0]["values"]))


def _nodes(ids: Sequence[int]) -> Nodes:
    return np.unique(np.array(ids, np.int64))
