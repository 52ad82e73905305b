"""Find the group of a text that the graph may never have seen."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from more_itertools import map_reduce, unique_everseen

from synograph.core.synsets import Expression, Group, Value, commonest_first
from synograph.mining.analysis import Analysis, Score
from synograph.mining.expansion.expand import LEXICON_SCORE
from synograph.mining.nodes import Node
from synograph.mining.pipeline import MAX_SUGGESTIONS
from synograph.mining.rules.rewrites import REWRITE_PROBABILITY
from synograph.mining.rules.vetoes import Veto
from synograph.mining.rules.vocabularies import StandardIndex
from synograph.text.spelling import Tokens, normalise, tokenize

G = TypeVar("G", bound=Group)

MAX_SPELLINGS = 40  # of a node, among which that of a text is looked for


class Match(NamedTuple, Generic[G]):
    synset: G
    score: float  # 1 for an observed value, and otherwise the probability that the match is right


class Option(NamedTuple, Generic[G]):
    """A group that a text may belong to."""

    synset: G
    score: Score


class Analyser(NamedTuple):
    """What a resolver needs of a miner, for one property."""

    analyse: Callable[[Sequence[Value]], Sequence[Analysis]]
    threshold: float


class Resolver(Generic[G]):
    """Treats a text as mining would a new value: by rewrites, scorer and vetoes."""

    def __init__(self, groups: Sequence[G], analyser: Callable[[], Analyser]) -> None:
        """`analyser` is called only once a text is no stored value."""
        self._groups, self._analyser = groups, cache(analyser)
        members = ((member, group) for group in groups for member in group.members)
        # Rarest first, so that the commonest has the last word.
        rising = sorted(members, key=lambda pair: commonest_first(pair[0]), reverse=True)
        # An IRI's label is found by its tokens, since it may be that of another IRI too.
        self._by_text = {member.iri or member.text: group for member, group in rising}
        self._by_key = {member.key: group for member, group in rising}
        self._by_expression = {
            normalise(each.text): Option(group, _of_expression(each))
            for group in groups
            for each in group.expressions
        }

    @property
    def threshold(self) -> float:
        return self._analyser().threshold

    @cached_property
    def analyses(self) -> Sequence[Analysis]:
        return self._analyser().analyse([each for group in self._groups for each in group.members])

    @cached_property
    def _indexes(self) -> list[tuple[dict[Tokens, list[Node]], StandardIndex]]:
        return [
            (
                map_reduce(each.nodes, lambda node: node.tokens),
                StandardIndex(each.nodes, each.knowledge),
            )
            for each in self.analyses
        ]

    def group_of(self, node: Node) -> G:
        return self._by_key[node.head.key]

    def __call__(self, texts: Sequence[str]) -> list[Match[G] | None]:
        return [self.sure(options) for options in self.options(texts)]

    def sure(self, options: Sequence[Option[G]]) -> Match[G] | None:
        found = (each for each in options if self._is_sure(each.score))
        return next((Match(each.synset, each.score.probability) for each in found), None)

    def options(
        self, texts: Sequence[str], counts: Sequence[int] = (), most: int = MAX_SUGGESTIONS
    ) -> list[list[Option[G]]]:
        """For each text, the groups that are plausible: the sure first, and then the likeliest.

        `counts` say how often each occurs, where that is known. A common text is seldom a typo.
        """
        found: dict[str, list[Option[G]]] = defaultdict(list)
        for text in self._by_text.keys() & texts:
            found[text].append(Option(self._by_text[text], Score(1.0, ("value",))))
        facts: Counter[str] = Counter()
        for text, count in zip_longest(texts, counts):
            facts[text] = facts[text] + count if count else 1
        unseen = [Value("", t, n) for t, n in facts.items() if t.strip() and t not in found]
        for number, analysis in enumerate(self.analyses if unseen else ()):
            for text, option in self._options(unseen, analysis, *self._indexes[number]):
                found[text].append(option)
        return [self._best(found[text])[:most] if text.strip() else [] for text in texts]

    def _is_sure(self, score: Score) -> bool:
        return score.is_sure(1) or score.is_sure(self.threshold)

    def _best(self, options: list[Option[G]]) -> list[Option[G]]:
        options.sort(key=lambda each: (self._is_sure(each.score), each.score.shown()[0]))
        return list(unique_everseen(options[::-1], lambda each: id(each.synset)))

    def _options(
        self,
        values: Sequence[Value],
        analysis: Analysis,
        by_tokens: dict[Tokens, list[Node]],
        standard: StandardIndex,
    ) -> Iterator[tuple[str, Option[G]]]:
        unknown: list[Node] = []
        for value in values:
            text, node = value.text, analysis.rewriter.reduce(value)
            if equal := by_tokens.get(node.tokens):
                yield from ((text, option) for option in self._spelled_like(text, equal))
                continue
            if generated := self._by_expression.get(normalise(text)):
                yield text, generated
            for named, is_sure in standard.named_like(node):
                score = Score(
                    REWRITE_PROBABILITY, ("standard name",), None if is_sure else Veto.AMBIGUOUS
                )
                yield text, Option(self.group_of(named), score)
            unknown.append(node)
        for (index, other), score in analysis.score_unseen(unknown).items():
            node, target = unknown[index], analysis.nodes[other]
            group = self.group_of(target)
            if score.is_sure(self.threshold):
                score = score._replace(veto=_veto(node, group, analysis))
            if score.is_plausible or score.is_sure(self.threshold):
                yield node.head.text, Option(group, score)

    def _spelled_like(self, text: str, nodes: Sequence[Node]) -> list[Option[G]]:
        """A decision may have parted a node's values, and several IRIs may have one label."""
        tokens = tokenize(text)

        def member(node: Node) -> Value:
            alike = (each for each in node.values[:MAX_SPELLINGS] if tokenize(each.text) == tokens)
            return max(alike, key=lambda each: each.text == text, default=node.head)

        members = [member(node) for node in [each for each in nodes if not each.iri] or nodes]
        groups = list(unique_everseen((self._by_key[each.key] for each in members), id))
        if groups[1:]:
            score = Score(round(1 / len(groups), 3), ("spelling",), Veto.IRIS)
        else:
            score = Score(1.0 if members[0].text == text else REWRITE_PROBABILITY, ("spelling",))
        return [Option(group, score) for group in groups]


def _of_expression(expression: Expression) -> Score:
    """A lexicon's term and a curator's variant are sure. Mining would not merge by the others."""
    is_given = expression.score >= LEXICON_SCORE
    return Score(expression.score, ("expression",), None if is_given else Veto.GENERATED)


def _veto(node: Node, group: Group, analysis: Analysis) -> Veto | None:
    keys = (member.key for member in group.members if member.key in analysis.positions)
    others = (analysis.nodes[at] for at in sorted({analysis.positions[key] for key in keys}))
    return next(filter(None, (analysis.vetoes(node, other) for other in others)), None)
