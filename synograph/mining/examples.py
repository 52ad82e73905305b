"""The candidate pairs whose answer is known, to which a scorer is fitted."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from synograph.mining.analysis import Analysis
from synograph.mining.nodes import Node
from synograph.mining.scoring.features import measure
from synograph.mining.scoring.fit import Examples

Answer = Callable[[Node, Node], bool | None]


def answered_pairs(analysis: Analysis, answer: Answer) -> Examples:
    known = [rank for rank, node in enumerate(analysis.nodes) if answer(node, node)]
    answers = {
        each: same
        for batch in analysis.compared(known)
        for each in batch
        if (same := answer(each.rarer, each.commoner)) is not None
    }
    return Examples(measure(list(answers)), np.array(list(answers.values()), bool))


def by_labels(groups: Mapping[str, Sequence[str]]) -> Answer:
    """A text has a group in each of some labellings. Where they disagree, there is no answer."""

    @cache
    def labels(node: Node) -> Sequence[str]:
        return next((groups[each.text] for each in node.values if each.text in groups), ())

    def answer(one: Node, other: Node) -> bool | None:
        verdicts = {
            ours == theirs for ours, theirs in zip(labels(one), labels(other), strict=False)
        }
        return verdicts.pop() if len(verdicts) == 1 else None

    return answer
