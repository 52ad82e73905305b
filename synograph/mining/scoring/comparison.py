"""A node beside each of its candidates: all that the features are measured on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import regex

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node
from synograph.mining.rules.vetoes import Veto, Vetoes
from synograph.mining.scoring.alignment import SHORTENINGS, Alignment, Relation, aligner
from synograph.mining.scoring.candidates import Candidate, Candidates
from synograph.mining.scoring.doubts import Doubts
from synograph.mining.scoring.neighbours import Floats
from synograph.mining.scoring.usage import Usage
from synograph.text.chinese import simplified
from synograph.text.spelling import tokenize

_ASIDE = regex.compile(r"[(\[{（【<].*?(?:[)\]}）】>]|$)|\w+\s*=.*|[^|、,，]+\|(?=\S)")


@dataclass(slots=True, eq=False)
class Comparison:
    rank: int  # of the rarer node
    rarer: Node
    commoner: Node
    candidate: Candidate
    words: Alignment  # its left is the rarer node
    veto: Veto | None
    usage: Usage
    rivals: Sequence["Comparison"]  # all of the rarer node's, with this one
    alike: Sequence[Node]  # the commoner nodes of those that leave as many words unmatched

    @property
    def pair(self) -> tuple[int, int]:
        return self.rank, self.candidate.position


class Comparer:
    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge, vetoes: Vetoes) -> None:
        self._vetoes = vetoes
        self.candidates = Candidates(nodes, knowledge)
        self._usage = Usage(nodes, knowledge, self.candidates)
        self._doubts = Doubts(self._usage)
        self._align = aligner(knowledge.dictionary)

    def __call__(
        self, nodes: Sequence[Node], ranks: Sequence[int], embeddings: Floats
    ) -> list[Comparison]:
        """A node that was never seen has a rank beyond those of the property's own."""
        found: list[Comparison] = []
        each_node = zip(nodes, ranks, self.candidates.of(nodes, ranks, embeddings), strict=True)
        for node, rank, candidates in each_node:
            rivals: list[Comparison] = []
            alike: dict[tuple[int, int], list[Node]] = defaultdict(list)
            for candidate in candidates:
                other = self._usage.nodes[candidate.position]
                words = self._aligned(node, other)
                # Where each has words of its own, a far candidate is next to never suggested.
                if (unmatched := words.unmatched)[0] and not candidate.is_near:
                    continue
                veto = self._vetoes(node, other) or self._doubts(words, node, other)
                (same := alike[unmatched]).append(other)
                rivals.append(
                    Comparison(rank, node, other, candidate, words, veto, self._usage, rivals, same)
                )
            found += rivals
        return found

    def _aligned(self, node: Node, other: Node) -> Alignment:
        """BA is not the Ba of Bachelor of Science, nor US the start of United States Navy.

        Initials do not run on into brackets either.
        """
        found = self._align(node.words, other.words)
        for each in [each for each in found.related if each[0] in SHORTENINGS]:
            relation, sides = each[0], each[1:]
            ours, theirs = (text.split() for text in sides)
            is_alone = (min(sides, key=len),) in (node.words, other.words)
            doubtful = is_alone and bool(found.left or found.right)
            if relation is Relation.INITIALS:
                within = asides((node if len(ours) > 1 else other).head.text)
                runs_on = len({word in within for word in max(ours, theirs, key=len)}) > 1
                doubtful = runs_on or (doubtful and not within.issuperset(found.left + found.right))
            if doubtful:
                found.related.remove(each)
                found.left += ours
                found.right += theirs
        return found


@lru_cache(1 << 14)
def asides(text: str) -> frozenset[str]:
    """Its words in brackets, in a "key = value" that has run into it, or in a link's target."""
    found = simplified(" ".join(_ASIDE.findall(text[:300])))
    return frozenset(word for token in found and tokenize(found) for word in (token, *token))
