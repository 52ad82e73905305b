"""Read properties and their values, and find a property by any of its names."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from synograph.core.errors import NotFoundError
from synograph.core.properties import Property, did_you_mean, expand_prefix, meant_by
from synograph.core.synsets import Value
from synograph.graph.database import Database, Transaction
from synograph.graph.pools import Pool, pooled, published_pools


def page(
    database: Database, categorical: bool | None, first: int | None, after: str
) -> tuple[list[Property], int]:
    """Properties in the order of their IRIs, and how many there are on all pages."""
    (row,) = database.read("properties/page", categorical=categorical, first=first, after=after)
    return [_property(**fields) for fields in row["page"]], row["total"]


def named(database: Database, names: Sequence[str]) -> dict[Property, str | None]:
    """Those that the names may mean, each with a version that changes whenever it does."""
    rows = database.read("properties/named", names=sorted({*names, *map(expand_prefix, names)}))
    return {_property(**row["property"]): row["version"] for row in rows}


def _property(pool: Sequence[str] | None, **fields: Any) -> Property:
    return Property(pool=tuple(pool or ()), **fields)


def values(
    database: Database, iris: Sequence[str], pools: Mapping[str, Pool] | None = None
) -> dict[str, list[Value]]:
    """A pooled property has those of its pool: of the published one, unless `pools` are given."""
    return _values(database.read, iris, published_pools(database) if pools is None else pools)


def _values(
    run: Callable[..., Sequence[Any]], iris: Sequence[str], pools: Mapping[str, Pool]
) -> dict[str, list[Value]]:
    own: dict[str, list[Value]] = {each: [] for iri in iris for each in pools.get(iri, [iri])}
    for iri, value in run("properties/values", iris=list(own)):
        own[iri].append(Value(**value))
    return {iri: pooled(pools[iri], own) if iri in pools else own[iri] for iri in iris}


def values_within(transaction: Transaction, iri: str) -> list[Value]:
    pools = {each: tuple(pool) for each, pool in transaction.run("properties/pools")}
    return _values(transaction.run, [iri], pools)[iri]


def commonest_values(
    database: Database, queries: Sequence[tuple[str, int]]
) -> list[list[tuple[str, int]]]:
    """For each IRI and number, that many texts with their counts."""
    iris, most = sorted({iri for iri, _ in queries}), max(first for _, first in queries)
    rows = database.read("properties/commonest", iris=iris, first=most)
    found = {row["iri"]: row["values"] for row in rows}
    return [[(text, count) for text, count in found[iri][:first]] for iri, first in queries]


def present(database: Database, iris: Sequence[str]) -> set[str]:
    """Those that have facts, whether or not they have been measured."""
    return {iri for (iri,) in database.read("properties/present", iris=iris)} if iris else set()


def iris(database: Database) -> list[str]:
    """Of all, whether or not they have been measured."""
    return [iri for (iri,) in database.read("properties/iris")]


def fingerprints(database: Database) -> dict[str, str]:
    """For each published property, the fingerprint of what it was mined from."""
    return {row["iri"]: row["fingerprint"] for row in database.read("properties/fingerprints")}


def require_property(database: Database, name: str) -> Property:
    """The one that holds its synsets and takes its decisions: of a pool, the leader."""
    return with_version(database, name)[0]


def with_version(database: Database, name: str) -> tuple[Property, str | None]:
    property, version = itself(database, name)
    if property.pool and property.pool[0] != property.iri:
        # A leader that has just lost its last fact is not found, and stays so until a build.
        found = named(database, property.pool[:1]).items()
        return next(
            (each for each in found if each[0].iri == property.pool[0]), (property, version)
        )
    return property, version


def itself(database: Database, name: str) -> tuple[Property, str | None]:
    """The very property that is named, pooled or not, with its version."""
    versions = named(database, [name])
    if property := meant_by(name, versions):
        return property, versions[property]
    hint = did_you_mean(name.rpartition(":")[2], page(database, None, None, "")[0])
    hint = hint or " `synograph properties` lists them."
    raise NotFoundError(f"There is no property {name!r}.{hint}")


def same_as(database: Database, iris: Sequence[str]) -> list[tuple[str, str]]:
    """Each of these IRIs with those that the graph says name the same thing."""
    names = ["http://www.w3.org/2002/07/owl#sameAs", expand_prefix("dbo:wikiPageRedirects")]
    if not named(database, names):
        return []
    return list(map(tuple, database.read("properties/same_as", iris=iris, properties=names)))
