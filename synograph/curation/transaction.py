"""Change the decisions, and publish the synsets as they then are, in one transaction."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from functools import partial

from more_itertools import map_reduce

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Link, Synset
from synograph.curation.conflicts import settle, with_restored
from synograph.decisions import storage
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import Decision, oldest_first
from synograph.decisions.kinds.texts import Label
from synograph.decisions.pools import copies_for_leavers, refuse_contradicting_pools
from synograph.decisions.proposal import Curator, Proposal, ValueFinder
from synograph.graph import properties
from synograph.graph.database import Transaction
from synograph.graph.pools import leaders
from synograph.graph.publication import Publication
from synograph.mining.pipeline import Mined
from synograph.publish.apply import Curated, without_decisions
from synograph.publish.write import publish_decided

Propose = Callable[[Proposal], list[Decision]]


@dataclass(frozen=True)
class Outcome:
    """A decision that was made or undone, and what came of it."""

    decision: Decision
    synsets: list[Synset]  # those that now hold the values that it names
    changed: list[Decision] = field(default_factory=list)  # none if it stood already
    replaced: list[Decision] = field(default_factory=list)  # undone to make way
    restored: list[Decision] = field(default_factory=list)  # what an undone one had replaced
    namesakes: list[Synset] = field(default_factory=list)  # those that now share a label


class DecisionTransaction:
    """Holds the locks that publishing takes, so a build sees all of it or comes before it.

    It makes one change. The next takes a new one, which reads what that change published.
    """

    def __init__(self, transaction: Transaction, iris: Iterable[str]) -> None:
        self._transaction = transaction
        self._leaders = leaders(transaction, sorted(set(iris)))
        held = sorted(set(self._leaders.values()))
        self._publication = Publication(transaction, held)
        self._standing = storage.about(transaction, held)  # by leader

    def standing(self, iri: str) -> list[Decision]:
        return self._standing[self._leaders[iri]]

    def synsets(self, iri: str) -> list[Synset]:
        return self._publication.current[self._leaders[iri]]

    def mined(self, iri: str) -> Mined:
        """As it would be without any decision."""
        return _last_mined(self._publication)[self.synsets(iri)[0].property]

    def keys(self, decision: Decision) -> list[str]:
        """Those that its values have in the synsets."""
        return decision.within(self._leader(decision)).value_keys()

    def decide(self, property: PropertyName, propose: Propose, curator: Curator) -> Outcome | None:
        """None if nothing is proposed."""
        standing, synsets = self.standing(property.iri), self.synsets(property.iri)
        made = [each for each in standing if each.request_id == curator.request_id]
        if made and curator.request_id:
            replaced = [each for decision in made for each in decision.replaced]
            own = holding(made, synsets)
            others = [synset for synset in synsets if synset not in own]
            return Outcome(made[0], own, made, replaced, [], _namesakes(others, synsets, made))
        values = self._values(PropertyName(self._leaders[property.iri], property.name))
        plan = settle(
            lambda left: propose(Proposal(values, left, curator)), standing, curator.is_replacing
        )
        if not plan.asked:
            return None
        stood = {decision.id for decision in standing}
        after = self._change_to({self._leaders[property.iri]: plan.standing})
        return Outcome(
            plan.asked[0],
            holding(plan.asked, after),
            [decision for decision in plan.asked if decision.id not in stood],
            plan.replaced,
            namesakes=_namesakes(synsets, after, plan.asked),
        )

    def undo(self, decisions: Sequence[Decision]) -> Outcome:
        """Their properties are locked, and so are those of the decisions that they replaced."""
        replaced = [each for decision in decisions for each in decision.replaced]
        undone = {decision.id for decision in decisions}
        wanted = {}
        for leader, standing in self._standing.items():
            here = [each for each in standing if each.id in undone]
            # A property that has been out of the pool has copies, which would keep it in force.
            kept = [each for each in standing if not any(_is_or_copies(each, d) for d in here)]
            back = (each for each in replaced if self._leaders[each.property] == leader)
            wanted[leader] = with_restored(kept, (each.within(leader) for each in back))
        ids = {decision.id for standing in wanted.values() for decision in standing}
        before = [synset for synsets in self._publication.current.values() for synset in synsets]
        after = self._change_to(wanted)
        return Outcome(
            decisions[0],
            holding(decisions, after),
            list(decisions),
            restored=[each for each in replaced if each.id in ids],
            namesakes=_namesakes(before, after, []),
        )

    def enact(self, add: Sequence[Decision], undo: Sequence[Decision]) -> list[Synset]:
        """Exactly that. Returns all the properties' synsets."""
        undone = {decision.id for decision in undo}
        added, decided = map_reduce(add, self._leader), {}
        for leader, standing in self._standing.items():
            kept = [decision for decision in standing if decision.id not in undone]
            new = [each.within(leader) for each in added.get(leader, ())]
            refuse_contradictions(kept, new)
            decided[leader] = sorted([*kept, *new], key=oldest_first)
        if any(decision.shapes_pools for decision in (*add, *undo)):
            refuse_contradicting_pools(storage.all_within(self._transaction), add, undo)
        storage.amend(self._transaction, add, undo)
        return publish_decided(self._publication, _last_mined(self._publication), decided)[0]

    def _change_to(self, wanted: dict[str, list[Decision]]) -> list[Synset]:
        """`wanted` has all the decisions that are to bind each leader."""
        old = {each.id: each for leader in wanted for each in self._standing[leader]}
        new = {each.id: each for decisions in wanted.values() for each in decisions}
        # One that has gained a decision to bring back is written anew.
        undo = [each for id, each in old.items() if new.get(id) is not each]
        add = [each for id, each in new.items() if old.get(id) is not each]
        if any(decision.shapes_pools for decision in (*add, *undo)):
            everything = storage.all_within(self._transaction)
            for leader, decisions in wanted.items():
                values = self._values(PropertyName(leader, leader))
                copies = copies_for_leavers(everything, add, undo, decisions, values)
                add += {each.id: each for each in copies if each.id not in new}.values()
        return self.enact(add, undo)

    def _leader(self, decision: Decision) -> str:
        return self._leaders[decision.property]

    def _values(self, leader: PropertyName) -> ValueFinder:
        loaded = partial(properties.values_within, self._transaction, leader.iri)
        return ValueFinder(leader, self._publication.current[leader.iri], loaded)


def holding(decisions: Sequence[Decision], synsets: Sequence[Synset]) -> list[Synset]:
    """The synsets that have the decisions' values."""
    owners = {value.key: synset for synset in synsets for value in synset.members}
    # A decision about a pooled property names its values as the pool's leader has them.
    iris = sorted({synset.property.iri for synset in synsets})
    keys = (key for each in decisions for iri in iris for key in each.within(iri).value_keys())
    return list({owners[key].id: owners[key] for key in keys if key in owners}.values())


def _is_or_copies(one: Decision, other: Decision) -> bool:
    is_copy = one.property != other.property and (one.stems_from(other) or other.stems_from(one))
    return one.id == other.id or is_copy


def _namesakes(
    before: Collection[Synset], after: Collection[Synset], made: Sequence[Decision]
) -> list[Synset]:
    """The synsets of each label that several have, and that fewer had before."""
    # Values that a curator parts may differ only in case. A label that she types should not.
    in_any_case = bool(Label.among(made))

    def name(synset: Synset) -> tuple[str, str]:
        return synset.property.iri, synset.label.casefold() if in_any_case else synset.label

    old, new = Counter(map(name, before)), Counter(map(name, after))
    return [synset for synset in after if new[name(synset)] > max(old[name(synset)], 1)]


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
