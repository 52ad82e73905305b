"""The review queue: the questions whose answers are likeliest to correct many facts."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from synograph.core.paths import surest_tree
from synograph.core.synsets import Synset, Value
from synograph.curation.published import PublishedProperty
from synograph.decisions.decision import DECIDED
from synograph.publish.suggestions import open_suggestions

SURE = 0.95  # a link this strong is not worth a question


@dataclass(frozen=True)
class Question:
    """Do the two values mean the same? Joining them says yes, and separating them no."""

    together: bool  # true of a doubtful member, and false of a suggestion
    value: Value
    other: Value
    synset: Synset
    other_synset: Synset
    chance: float  # that they do
    facts: int  # those that move if the answer changes anything
    reasons: tuple[str, ...]

    @property
    def doubt(self) -> float:
        return 1 - self.chance if self.together else self.chance


def review_queue(published: PublishedProperty) -> list[Question]:
    questions = [*_doubtful_members(published), *_suggestions(published)]
    return sorted(questions, key=lambda each: (-_worth(each), each.value.key, each.other.key))


def _worth(question: Question) -> float:
    """By logarithms, or the far-fetched merges of two huge synsets would head every queue."""
    return question.doubt * math.log1p(question.facts) * math.log1p(question.other_synset.count)


def _doubtful_members(published: PublishedProperty) -> Iterator[Question]:
    """Each weak link on which members hang, seen from the synset's commonest value."""
    values, bound = published.values, published.constraints.bound
    for edges in published.inner_edges.values():
        synset = published.owners[edges[0].one]
        hanging = Counter({value.key: value.count for value in synset.members})
        for inner, outer, weight, reasons in reversed(
            list(surest_tree(edges, synset.members[0].key))
        ):
            hanging[inner] += hanging[outer]
            if weight < SURE and reasons != (DECIDED,) and not bound.together(inner, outer):
                pair = values[outer], values[inner]
                yield Question(True, *pair, synset, synset, weight, hanging[outer], reasons)


def _suggestions(published: PublishedProperty) -> Iterator[Question]:
    values, owners = published.values, published.owners
    counts = {synset.id: synset.count for synset in published.synsets}
    for link in open_suggestions(published.links, owners, published.constraints):
        keys = sorted((link.source, link.target), key=lambda key: counts[owners[key].id])
        value, other = (values[key] for key in keys)
        smaller, larger = (owners[key] for key in keys)
        facts = counts[smaller.id]
        yield Question(False, value, other, smaller, larger, link.weight, facts, link.reasons)
