"""Find the group of a text that the graph may never have seen."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from synograph.core.synsets import Group, Value, commonest_first
from synograph.mining.analysis import Analysis
from synograph.mining.grouping.clusters import MAX_COMPARED
from synograph.mining.nodes import Node
from synograph.mining.rules.rewrites import REWRITE_PROBABILITY
from synograph.text.spelling import Tokens, normalise, tokenize

G = TypeVar("G", bound=Group)


class Match(NamedTuple, Generic[G]):
    synset: G
    score: float  # 1 for an observed value, and otherwise the probability that the match is right


class Resolver(Generic[G]):
    """Treats a text as mining would a new value with one fact: by rewrites, scorer and vetoes."""

    def __init__(self, groups: Sequence[G], analyses: Sequence[Analysis], threshold: float) -> None:
        self._analyses, self._threshold = analyses, threshold
        members = ((member, group) for group in groups for member in group.members)
        # Rarest first, so that the commonest has the last word.
        rising = sorted(members, key=lambda pair: commonest_first(pair[0]), reverse=True)
        self._by_text = {text: group for each, group in rising for text in (each.iri, each.text)}
        self._by_key = {member.key: group for member, group in rising}
        self._by_tokens = [{node.tokens: node for node in each.nodes} for each in analyses]
        self._by_expression = {
            normalise(each.text): Match(group, each.score)
            for group in groups
            for each in group.expressions
        }

    def __call__(self, texts: Sequence[str]) -> list[Match[G] | None]:
        matches = {text: Match(self._by_text[text], 1.0) for text in texts if text in self._by_text}
        unseen = [text for text in dict.fromkeys(texts) if text.strip() and text not in matches]
        for analysis, by_tokens in zip(self._analyses, self._by_tokens, strict=True):
            for text, match in self._match(unseen, analysis, by_tokens).items():
                if text not in matches or match.score > matches[text].score:
                    matches[text] = match
        return [matches.get(text) if text.strip() else None for text in texts]

    def _match(
        self, texts: Sequence[str], analysis: Analysis, by_tokens: dict[Tokens, Node]
    ) -> dict[str, Match[G]]:
        matches: dict[str, Match[G]] = {}
        unknown: list[Node] = []
        for text in texts:
            node = analysis.rewriter.reduce(Value("", text, 1))
            if equal := by_tokens.get(node.tokens):
                matches[text] = Match(self._spelled_like(text, equal), REWRITE_PROBABILITY)
            elif generated := self._by_expression.get(normalise(text)):
                matches[text] = generated
            else:
                unknown.append(node)
        options: dict[int, list[Match[G]]] = defaultdict(list)
        for (index, other), score in (analysis.score_unseen(unknown) if unknown else {}).items():
            group = self._by_key[analysis.nodes[other].head.key]
            if score.probability >= self._threshold and not _is_vetoed(
                unknown[index], group, analysis
            ):
                options[index].append(Match(group, score.probability))
        for index, found in options.items():
            matches[unknown[index].head.text] = max(found, key=lambda match: match.score)
        return matches

    def _spelled_like(self, text: str, node: Node) -> G:
        """A decision may have parted the node's values."""
        tokens = tokenize(text)
        alike = (value for value in node.values[:MAX_COMPARED] if tokenize(value.text) == tokens)
        return self._by_key[next(alike, node.head).key]


def _is_vetoed(node: Node, group: Group, analysis: Analysis) -> bool:
    keys = (member.key for member in group.members if member.key in analysis.positions)
    positions = sorted({analysis.positions[key] for key in keys})[:MAX_COMPARED]
    return any(analysis.comparer.vetoes(node, analysis.nodes[index]) for index in positions)
