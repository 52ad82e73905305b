"""Labelled synsets in the curator's place, on a copy of a property in memory."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.mining.columns import Column
from synograph.core.partition import Partition
from synograph.core.synsets import Value, commonest_first
from synograph.curation.published import PublishedProperty
from synograph.curation.review import SURE, Question, review_queue
from synograph.decisions.decision import Decision, Term
from synograph.decisions.kinds.members import Join, Separate
from synograph.mining.pipeline import Mined
from synograph.publish.apply import apply_decisions
from synograph.publish.ids import identify


class Answerable(NamedTuple):
    question: Question
    value: Value  # the labelled values that stand for the question's own
    other: Value


class Curator:
    def __init__(self, column: Column, mined: Mined) -> None:
        self._property = column.property
        self._passes = {each.text: each.passes for each in column.labelled}
        # Only synsets with a labelled member can be asked about.
        groups = [g for g in mined.groups if any(m.text in self._passes for m in g.members)]
        # A decision finds its values by the keys that a store gives them.
        keys = {m.key: Term.of(m).key(column.property.iri) for g in groups for m in g.members}
        groups = [
            replace(g, members=tuple(replace(m, key=keys[m.key]) for m in g.members))
            for g in groups
        ]
        links = [
            replace(link, source=keys[link.source], target=keys[link.target])
            for link in mined.links
            if link.source in keys and link.target in keys
        ]
        self._mined = Mined(groups, links)
        self._undecidable: set[tuple[str, str]] = set()
        self._publish([])
        self._stand_ins = self._labelled_spellings(self.standing)

    def questions(self) -> Iterator[Answerable]:
        """The queue in its order, less what the labels know nothing about."""
        for question in review_queue(self.standing):
            value, other = (self._stand_ins.get(v.key) for v in (question.value, question.other))
            if value and other and (value.key, other.key) not in self._undecidable:
                owners = self.standing.owners
                if (owners[value.key], owners[other.key]) == (
                    question.synset,
                    question.other_synset,
                ):
                    yield Answerable(question, value, other)

    def same(self, asked: Answerable) -> bool | None:
        """None where the two labellings disagree."""
        passes = zip(self._passes[asked.value.text], self._passes[asked.other.text], strict=True)
        first, second = (ours == theirs for ours, theirs in passes)
        return first if first == second else None

    def answer(self, asked: Answerable) -> None:
        """A question that the labels cannot settle still counts as a decision spent."""
        same = self.same(asked)
        if same is None:
            self._undecidable.add((asked.value.key, asked.other.key))
            return
        question, iri = asked.question, self._property.iri
        terms = Term.of(question.value), Term.of(question.other)
        decision = (Join if same else Separate)(property=iri, values=terms, author="labels")
        self._publish([*self.standing.decisions, decision])

    def _publish(self, decisions: Sequence[Decision]) -> None:
        curated = apply_decisions(self._mined, decisions)
        synsets, _ = identify({self._property: curated.groups}, {}, {})
        self.standing = PublishedProperty(synsets, curated.links, decisions)

    def _labelled_spellings(self, standing: PublishedProperty) -> dict[str, Value]:
        """For each value, itself if it is labelled, or else a labelled spelling of it."""
        spellings: Partition[str] = Partition()
        for edges in standing.inner_edges.values():
            for edge in edges:
                if edge.weight >= SURE:
                    spellings.join(edge.one, edge.other)
        known = [value for value in standing.values.values() if value.text in self._passes]
        stand_ins = {
            key: value
            for value in sorted(known, key=commonest_first, reverse=True)
            for key in spellings.part(value.key)
        }
        return stand_ins | {value.key: value for value in known}
