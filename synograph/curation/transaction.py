"""Change the decisions, and publish the synsets as they then are, in one transaction."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Link, Synset
from synograph.decisions import storage
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import Decision
from synograph.decisions.kinds.mining import Pooling
from synograph.decisions.pools import refuse_contradicting_pools
from synograph.decisions.proposal import ValueFinder
from synograph.graph import properties
from synograph.graph.database import Transaction
from synograph.graph.pools import leaders
from synograph.graph.publication import Publication
from synograph.mining.pipeline import Mined
from synograph.publish.apply import Curated, without_decisions
from synograph.publish.write import publish_decided


class DecisionTransaction:
    """Holds the locks that publishing takes, so a build sees all of it or comes before it."""

    def __init__(self, transaction: Transaction, iris: Sequence[str]) -> None:
        self._transaction = transaction
        self.leaders = leaders(transaction, iris)
        held = sorted(set(self.leaders.values()))
        self._publication = Publication(transaction, held)
        self.standing = storage.about(transaction, held)  # by leader

    def synsets(self, property: PropertyName) -> list[Synset]:
        return self._publication.current[property.iri]

    def values(self, property: PropertyName) -> ValueFinder:
        loaded = partial(properties.values_within, self._transaction, property.iri)
        return ValueFinder(property, self.synsets(property), loaded)

    def enact(self, add: Sequence[Decision], undo: Sequence[Decision] = ()) -> list[Synset]:
        """Returns all the properties' synsets. None of `add` may be standing already."""
        undone = {decision.id for decision in undo}
        decided = {
            iri: [decision for decision in standing if decision.id not in undone]
            for iri, standing in self.standing.items()
        }
        new: dict[str, list[Decision]] = {}
        for decision in add:
            leader = self.leaders[decision.property]
            new.setdefault(leader, []).append(decision.within(leader))
        for iri, proposed in new.items():
            refuse_contradictions(decided[iri], proposed)
            decided[iri] += proposed
        storage.amend(self._transaction, add, undo)
        if Pooling.among(add):
            refuse_contradicting_pools(storage.all_within(self._transaction), add)
        return publish_decided(self._publication, _last_mined(self._publication), decided)[0]


def _last_mined(publication: Publication) -> dict[PropertyName, Mined]:
    owners = {
        value.key: iri
        for iri, synsets in publication.current.items()
        for synset in synsets
        for value in synset.members
    }
    links: dict[str, list[Link]] = {iri: [] for iri in publication.current}
    for link in publication.links:
        links[owners[link.source]].append(link)
    return {
        synsets[0].property: without_decisions(
            Curated(list(map(_without_id, synsets)), links[iri], publication.overridden(iri))
        )
        for iri, synsets in publication.current.items()
        if synsets
    }


def _without_id(synset: Synset) -> Group:
    return Group(**{field.name: getattr(synset, field.name) for field in fields(Group)})
