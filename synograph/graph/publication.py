"""Replace properties' synsets and links inside one transaction, writing only the difference."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from synograph.core.synsets import Expression, Group, Link, Synset, Value
from synograph.graph.database import Database, Transaction
from synograph.graph.pools import Pool, node_keys
from synograph.graph.store_node import raise_revision
from synograph.graph.synsets import from_row, synset_digest, to_row


class Publication:
    """Holds the properties' locks from its creation to the end of the transaction.

    A pool is named by its leader, unless it is to change: then by all its properties.
    """

    def __init__(self, transaction: Transaction, iris: Sequence[str]) -> None:
        self._transaction = transaction
        self._iris = sorted(iris)
        locked = transaction.run("publish/lock", iris=self._iris)
        self._overridden = {row["iri"]: row["overridden"] for row in locked}
        self._pools: dict[str, Pool] = {row["iri"]: tuple(row["pool"] or ()) for row in locked}
        rows = [row["synset"] for row in transaction.run("publish/current_synsets", iris=iris)]
        self._current = [from_row(row) for row in rows]
        self.current: dict[str, list[Synset]] = {iri: [] for iri in iris}
        for synset in self._current:
            self.current[synset.property.iri].append(synset)
        # A synset edited by hand no longer matches its stored digest, and so is written anew.
        self._intact = {
            synset.id: (synset, row["digest"])
            for synset, row in zip(self._current, rows, strict=True)
            if synset_digest(synset) == row["digest"]
        }

    def _is_stored(self, synset: Synset) -> bool:
        stored, digest = self._intact.get(synset.id, (None, None))
        return bool(stored) and (stored == synset or digest == synset_digest(synset))

    @property
    def links(self) -> list[Link]:
        pooled = {
            share.key: value.key for value in _members(self._current) for share in value.shares
        }
        return _rekeyed(self._stored_links, pooled)

    @cached_property
    def _stored_links(self) -> list[Link]:
        return _links(self._transaction.run("publish/current_links", iris=sorted(self._leaders())))

    def _leaders(self) -> dict[str, str]:
        """For these properties, and for those that are pooled with them."""
        pools = [self._pools.get(iri) or (iri,) for iri in self._iris]
        return {iri: pool[0] for pool in pools for iri in pool}

    def replace_pools(self, pools: Iterable[Pool]) -> None:
        """A pool of one is none."""
        wanted = {iri: pool if len(pool) > 1 else () for pool in pools for iri in pool}
        changed = {iri: pool for iri, pool in wanted.items() if pool != self._pools.get(iri, pool)}
        rows = [[iri, pool or None] for iri, pool in changed.items()]
        self._transaction.run_batches("publish/set_pool", rows)
        self._pools |= changed

    def overridden(self, iri: str) -> list[Group]:
        """The mined groups that decisions have changed, kept for when those are undone."""
        values = {value.key: value for synset in self.current[iri] for value in synset.members}
        return [
            Group(
                members=tuple(values[key] for key in fields.pop("members")),
                expressions=tuple(Expression(**each) for each in fields.pop("expressions")),
                **fields,
            )
            for fields in json.loads(self._overridden.get(iri) or "[]")
        ]

    def replace_overridden(self, overridden: Mapping[str, Sequence[Group]]) -> None:
        written = {iri: _to_json(groups) if groups else None for iri, groups in overridden.items()}
        changed = [
            [iri, text] for iri, text in written.items() if text != self._overridden.get(iri)
        ]
        self._transaction.run_batches("publish/set_overridden", changed)

    def replace_synsets(
        self, synsets: Sequence[Synset], successors: Mapping[str, str | None]
    ) -> None:
        """`successors` has every current id that is not among the new synsets."""
        run = self._transaction.run_batches
        changed = [synset for synset in synsets if not self._is_stored(synset)]
        current_ids = {synset.id for synset in self._current}
        rewritten = [synset.id for synset in changed if synset.id in current_ids]
        run("publish/empty_synsets", [*rewritten, *successors])
        run("publish/create_parts", [row for synset in changed for row in _only_listed(synset)])
        run("publish/write_synsets", [to_row(synset) for synset in changed])
        run("publish/link_parts", [synset.id for synset in changed if synset.parts])
        kinds = [[s.id, k.of, k.probability, k.reason] for s in changed for k in s.broader]
        run("backup/write_broader", kinds)
        run("publish/retire", list(successors.items()))
        run("publish/release_values", sorted(_keys(self._current) - _keys(synsets)))
        counts = Counter(synset.property.iri for synset in synsets)
        leaders = self._leaders()
        run("publish/set_synset_count", [[iri, counts[leaders[iri]]] for iri in sorted(leaders)])
        raise_revision(self._transaction, sorted(leaders))

    def replace_links(self, links: Collection[Link], synsets: Sequence[Synset] = ()) -> None:
        """`synsets` are the new ones, which know the nodes of pooled values."""
        nodes = {value.key: node_keys(value)[0] for value in _members(synsets) if value.shares}
        links, current = _rekeyed(links, nodes), set(self._stored_links)
        gone = [[a.source, a.target, a.reasons] for a in current.difference(links)]
        new = [[a.source, a.target, a.weight, a.reasons] for a in links if a not in current]
        self._transaction.run_batches("publish/delete_links", gone)
        self._transaction.run_batches("publish/create_links", new)

    def set_fingerprints(self, fingerprints: Mapping[str, str | None]) -> None:
        self._transaction.run_batches("publish/set_fingerprint", list(fingerprints.items()))


def read_links(database: Database, iri: str) -> list[Link]:
    return _links(database.read("properties/links", iri=iri))


def _links(rows: Iterable[Any]) -> list[Link]:
    """A link that another transaction is deleting reads as nulls."""
    return [Link(source, target, weight, tuple(why)) for source, target, weight, why in rows if why]


def _rekeyed(links: Collection[Link], keys: Mapping[str, str]) -> list[Link]:
    if not keys:
        return list(links)
    return [
        replace(a, source=keys.get(a.source, a.source), target=keys.get(a.target, a.target))
        for a in links
    ]


def _members(synsets: Sequence[Synset]) -> Iterable[Value]:
    return (member for synset in synsets for member in synset.members)


def _keys(synsets: Sequence[Synset]) -> set[str]:
    return {key for member in _members(synsets) for key in node_keys(member)}


def _only_listed(synset: Synset) -> list[dict[str, str | None]]:
    iri = synset.property.iri
    return [
        {"key": each.key, "property": iri, "text": each.text, "language": each.language or None}
        for each in synset.members
        if not each.count
    ]


def _to_json(groups: Sequence[Group]) -> str:
    rows = [asdict(group) | {"members": [each.key for each in group.members]} for group in groups]
    return json.dumps(sorted(rows, key=lambda row: row["members"]), ensure_ascii=False)
