"""Properties that are mined as one.

Facts keep their own property, so a text that two of them have is two Value nodes. Above this
package it is one value, under the key that it would have in the pool's leader.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from synograph.core.facts import Fact, value_key
from synograph.core.synsets import Share, Value
from synograph.graph.database import Database, Transaction

Pool = tuple[str, ...]  # IRIs, the leader first


def published_pools(database: Database) -> dict[str, Pool]:
    """By the IRI of each property that is in one."""
    return {iri: tuple(pool) for iri, pool in database.read("properties/pools")}


def leaders(transaction: Transaction, iris: Sequence[str]) -> dict[str, str]:
    """For these and all in their pools, the property that holds the synsets.

    It stays so until the transaction ends.
    """
    locked = transaction.run("publish/lock", iris=sorted(iris))
    return {iri: iri for iri in iris} | {
        iri: row["pool"][0] for row in locked for iri in row["pool"] or ()
    }


def pooled(pool: Pool, values: Mapping[str, Sequence[Value]]) -> list[Value]:
    """The values of all the pool's properties, as one property would have them."""
    leader = pool[0]
    return folded(
        leader,
        (
            (value.key if iri == leader else key_in(leader, value), iri, value)
            for iri in pool
            for value in values.get(iri, ())
        ),
    )


def key_in(property: str, value: Value) -> str:
    lexical = value.iri or value.text
    return value_key(Fact("", property, lexical, bool(value.iri), value.language, value.datatype))


def folded(leader: str, stored: Iterable[tuple[str, str, Value]]) -> list[Value]:
    """Each of `stored` is a value's key in the pool, its own property, and the value."""
    twins: dict[str, dict[str, Value]] = {}
    for key, iri, value in stored:
        twins.setdefault(key, {})[iri] = value
    return [_as_one(key, leader, own) for key, own in twins.items()]


def _as_one(key: str, leader: str, twins: Mapping[str, Value]) -> Value:
    if len(twins) == 1 and leader in twins:
        return twins[leader]
    shares = tuple(Share(iri, twins[iri].key, twins[iri].count) for iri in sorted(twins))
    facts = sum(share.count for share in shares)
    return replace(twins[shares[0].property], key=key, count=facts, shares=shares)


def unfolded(value: Value) -> list[Value]:
    """One for each of its nodes."""
    own = [replace(value, key=each.key, count=each.count, shares=()) for each in value.shares]
    return own or [value]


def node_keys(value: Value) -> tuple[str, ...]:
    """The first is the node that carries its links."""
    return tuple(share.key for share in value.shares) or (value.key,)
