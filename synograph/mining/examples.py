"""The candidate pairs whose answer is known, to which a scorer is fitted."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from synograph.mining.analysis import Analysis
from synograph.mining.nodes import Node
from synograph.mining.scoring.fit import Example


def answered_pairs(
    property: str, analysis: Analysis, answer: Callable[[Node, Node], bool | None]
) -> Iterator[Example]:
    """Those of the candidate pairs that have an answer."""
    known = [rank for rank, node in enumerate(analysis.nodes) if answer(node, node)]
    answered = [
        (each, same)
        for each in analysis.compared(known)
        if (same := answer(*(analysis.nodes[index] for index in each.pair))) is not None
    ]
    analysis.judge([each for each, _ in answered], len(answered))
    return (Example(property, each.features, same) for each, same in answered)


def by_labels(groups: Mapping[str, Sequence[str]]) -> Callable[[Node, Node], bool | None]:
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
