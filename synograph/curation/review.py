"""The review queue: the questions whose answers are likeliest to correct many facts."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from synograph.core.paths import surest_tree
from synograph.core.synsets import Link, Synset, Value
from synograph.curation.published import PublishedProperty
from synograph.decisions.decision import DECIDED
from synograph.mining.analysis import Analysis
from synograph.mining.rules.vetoes import Veto

SURE = 0.95  # a link this strong is not worth a question
MIN_PROBABILITY = 0.03
# These vetoes are wrong often enough to ask about. The others are not.
DOUBTFUL = (
    *(Veto.NUMBERS, Veto.ORDER, Veto.CASE, Veto.LETTERS),
    *(Veto.SIBLINGS, Veto.PART, Veto.SHORT_WORD),
)


@dataclass(frozen=True)
class Question:
    """Do the two values mean the same? Joining them says yes, and separating them no."""

    together: bool  # true of a doubtful member, and false of a near miss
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


def near_misses(analysis: Analysis) -> Iterator[Link]:
    """The scored pairs that may be synonyms, whether or not they were linked."""
    for pair, (chance, reasons, veto) in analysis.scored.items():
        if chance >= MIN_PROBABILITY and (not veto or veto in DOUBTFUL):
            rarer, commoner = (analysis.nodes[index].head.key for index in pair)
            yield Link(
                rarer, commoner, chance, (*reasons, f"vetoed for {veto}") if veto else reasons
            )


def review_queue(published: PublishedProperty, near_misses: Iterable[Link]) -> list[Question]:
    questions = [*_doubtful_members(published), *_merges(published, near_misses)]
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


def _merges(published: PublishedProperty, near_misses: Iterable[Link]) -> Iterator[Question]:
    """One question for each two synsets, about the values that come nearest."""
    counts = {synset.id: synset.count for synset in published.synsets}
    asked = set()
    for miss in sorted(near_misses, key=lambda link: -link.weight):
        keys = sorted((miss.source, miss.target), key=lambda key: counts[published.owners[key].id])
        smaller, larger = (published.owners[key] for key in keys)
        pair = frozenset((smaller.id, larger.id))
        if len(pair) == 2 and pair not in asked:
            asked.add(pair)
            is_settled = (
                smaller.placeholder
                or larger.placeholder
                or smaller.id in larger.parts
                or larger.id in smaller.parts
                or published.obstacle(smaller, larger)
            )
            if not is_settled:
                value, other = (published.values[key] for key in keys)
                facts = counts[smaller.id]
                yield Question(
                    False, value, other, smaller, larger, miss.weight, facts, miss.reasons
                )
