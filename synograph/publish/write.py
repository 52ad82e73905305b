"""Make mined groups a property's served synsets, and say how those differ from the last ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from synograph.core.properties import PropertyName
from synograph.core.synsets import Synset
from synograph.curation.transaction import publish_decided
from synograph.decisions import storage
from synograph.graph.database import Database, Transaction
from synograph.graph.lease import DryRun
from synograph.graph.pools import Pool, node_keys
from synograph.graph.publication import Publication
from synograph.mining.pipeline import Mined

Change = Literal["new", "merged", "split", "gone", "changed"]


@dataclass(frozen=True)
class Difference:
    kind: Change  # "changed" is a synset that keeps its id, but not its members or its label
    property: str  # an IRI
    id: str
    label: str
    other: str | None  # the label that it was merged into, was split from, or had before
    added: list[str]  # members, by text
    removed: list[str]


@dataclass(frozen=True)
class Changes:
    """Numbers of synsets."""

    new: int = 0
    merged: int = 0
    split: int = 0
    gone: int = 0
    changed: int = 0

    @classmethod
    def of(cls, kinds: Iterable[Change]) -> Self:
        return cls(**Counter[str](kinds))


def differences(
    before: Sequence[Synset], after: Sequence[Synset], successors: Mapping[str, str | None]
) -> Iterator[Difference]:
    old, new = ({synset.id: synset for synset in synsets} for synsets in (before, after))
    owners = {key: synset for synset in before for key in _node_keys(synset)}
    for synset in after:
        if previous := old.get(synset.id):
            added, removed = _texts(synset, previous), _texts(previous, synset)
            renamed = previous.label if previous.label != synset.label else None
            if added or removed or renamed is not None:
                yield _difference("changed", synset, renamed, added, removed)
        else:
            origin = next((owners[key] for key in _node_keys(synset) if key in owners), None)
            kind: Change = "split" if origin else "new"
            yield _difference(kind, synset, origin.label if origin else None, _texts(synset), [])
    for id, successor in successors.items():
        heir = new[successor].label if successor else None
        yield _difference("merged" if successor else "gone", old[id], heir, [], _texts(old[id]))


def _difference(
    kind: Change, synset: Synset, other: str | None, added: list[str], removed: list[str]
) -> Difference:
    return Difference(kind, synset.property.iri, synset.id, synset.label, other, added, removed)


def _texts(synset: Synset, without: Synset | None = None) -> list[str]:
    shared = set(_node_keys(without) if without else ())
    return [member.text for member in synset.members if shared.isdisjoint(node_keys(member))]


def _node_keys(synset: Synset) -> list[str]:
    """These stay the same when a pool forms or is undone."""
    return [key for member in synset.members for key in node_keys(member)]


class MinedProperty(NamedTuple):
    """No groups and no fingerprint withdraw the property."""

    property: PropertyName
    mined: Mined
    fingerprint: str | None
    pool: Pool = ()  # that it is in from now on; all its synsets are in the leader's draft


class Published(NamedTuple):
    synsets: list[Synset]
    differences: list[Difference]


def publish_each(
    database: Database, batches: Iterable[Sequence[MinedProperty]]
) -> Iterator[Published]:
    """Neo4j writes one batch while the next is being made, which keeps a second core busy."""
    if isinstance(database, DryRun):  # its one transaction cannot be shared between threads
        yield from (publish(database, drafts) for drafts in batches)
        return
    with ThreadPoolExecutor(1, "publish") as publisher:
        writing = None
        for drafts in batches:
            if writing:
                yield writing.result()
            writing = publisher.submit(publish, database, drafts)
        if writing:
            yield writing.result()


def publish(database: Database, drafts: Sequence[MinedProperty]) -> Published:
    """All of them or, after a crash, none."""
    iris = [draft.property.iri for draft in drafts]

    def work(transaction: Transaction) -> Published:
        publication = Publication(transaction, iris)
        publication.replace_pools(draft.pool or (draft.property.iri,) for draft in drafts)
        # Read under the lock, so that a decision made while they were mined is not lost.
        decided = storage.about(transaction, iris)
        synsets, successors = publish_decided(
            publication, {each.property: each.mined for each in drafts}, decided
        )
        publication.set_fingerprints({draft.property.iri: draft.fingerprint for draft in drafts})
        before = [synset for current in publication.current.values() for synset in current]
        found = sorted(differences(before, synsets, successors), key=lambda each: each.property)
        return Published(synsets, found)

    return database.transact(work) if drafts else Published([], [])
