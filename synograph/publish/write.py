"""Make mined groups a property's served synsets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Link, Synset
from synograph.decisions import storage
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import Decision
from synograph.graph.database import Database, Transaction
from synograph.graph.lease import DryRun
from synograph.graph.pools import Pool
from synograph.graph.publication import Publication
from synograph.mining.pipeline import Mined
from synograph.publish.apply import apply_decisions
from synograph.publish.differences import Difference, differences
from synograph.publish.hierarchy import with_broader
from synograph.publish.ids import identify
from synograph.publish.suggestions import with_suggestions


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


class Decided(NamedTuple):
    synsets: list[Synset]
    successors: dict[str, str | None]  # of each id that they retire
    links: list[Link]
    overridden: dict[str, list[Group]]  # by property


def decided_synsets(
    mined: Mapping[PropertyName, Mined],
    previous: Mapping[str, Sequence[Synset]],
    decided: Mapping[str, Sequence[Decision]],
) -> Decided:
    """All of publishing that needs no database."""
    curated = {name: apply_decisions(each, decided[name.iri]) for name, each in mined.items()}
    groups = {name: each.groups for name, each in curated.items()}
    synsets, successors = identify(groups, previous, decided)
    links = [link for each in curated.values() for link in each.links]
    constraints = Constraints(decision for own in decided.values() for decision in own)
    overridden = {name.iri: each.overridden for name, each in curated.items()}
    synsets = with_broader(with_suggestions(synsets, links, constraints), constraints)
    return Decided(synsets, successors, links, overridden)


def publish_decided(
    publication: Publication,
    mined: Mapping[PropertyName, Mined],
    decided: Mapping[str, Sequence[Decision]],
) -> tuple[list[Synset], dict[str, str | None]]:
    """Returns the synsets, and the successor of each id that they retire."""
    synsets, successors, links, overridden = decided_synsets(mined, publication.current, decided)
    publication.replace_overridden(overridden)
    publication.replace_synsets(synsets, successors)
    # After the synsets, which create the values that are only listed.
    publication.replace_links(links, synsets)
    return synsets, successors
