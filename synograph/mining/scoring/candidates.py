"""The few pairs of nodes that are worth scoring, found without comparing them all.

A node looks among those that are commoner than itself, and so does a text that was never seen.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from more_itertools import sliced
from numpy.typing import NDArray
from scipy.sparse import csr_array

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, Pair, phrases
from synograph.mining.scoring.alignment import MAX_WORDS
from synograph.text.abbreviations import initials, shortens
from synograph.text.spelling import Tokens, norm_of

Floats = NDArray[np.float32]

# These bounds keep the cost linear in the number of values.
MAX_TARGETS = 20_000  # the commonest nodes, which others can be linked to
MAX_COMPARED = 5_000  # those of them that are compared by their letters
COMMONEST = 100
NEAREST, NEAREST_COMMONEST, EACH_KIND = 3, 2, 3
MIN_LETTERS = 0.15
MIN_LETTERS_IN_TAIL = 0.6
MIN_MEANING = 0.4
MAX_SHORT_LENGTH = 6
ROWS_AT_ONCE = 1000


class Letters:
    """TF-IDF vectors of character n-grams."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        spread = Counter(gram for node in nodes for gram in _grams(node))
        self._columns = {gram: column for column, gram in enumerate(spread)}
        self._weights = {gram: math.log((len(nodes) + 1) / n) for gram, n in spread.items()}
        self._unseen_weight = math.log(len(nodes) + 1)
        self._targets = self._vectors(nodes).T.tocsr()

    def cosines(self, nodes: Sequence[Node]) -> Floats:
        """A row for each of these, and a column for each that it has learned."""
        cosines: Floats = (self._vectors(nodes) @ self._targets).toarray().round(3)
        return cosines

    def _vectors(self, nodes: Sequence[Node]) -> csr_array:
        weights: list[float] = []
        columns: list[int] = []
        ends = [0]
        for node in nodes:
            own = {gram: self._weights.get(gram, self._unseen_weight) for gram in _grams(node)}
            length = sum(weight * weight for weight in own.values()) ** 0.5
            known = [gram for gram in own if gram in self._columns]
            weights += (own[gram] / length for gram in known)
            columns += map(self._columns.__getitem__, known)
            ends.append(len(columns))
        shape = len(nodes), len(self._columns)
        return csr_array((np.array(weights, np.float32), columns, ends), shape)


class Candidates:
    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self._nodes = nodes = nodes[:MAX_TARGETS]
        self._knowledge = knowledge
        self._letters = Letters(nodes[:MAX_COMPARED])
        self.by_words: dict[Tokens, int] = {}
        self.containing: dict[Tokens, list[int]] = defaultdict(list)
        self._by_initials: dict[str, list[int]] = defaultdict(list)
        self._listed: dict[int, list[int]] = defaultdict(list)
        self._by_first_letter: dict[str, list[int]] = defaultdict(list)
        for index, node in enumerate(nodes):
            self.by_words.setdefault(_sorted(node.words), index)
            for core in cores(node.words):
                self.containing[core].append(index)
            for short in initials(node.words):
                self._by_initials[short].append(index)
            for group in self.listings(node):
                self._listed[group].append(index)
            if index < COMMONEST * 5 and node.text:
                self._by_first_letter[node.text[0]].append(index)

    def with_letters(self, nodes: Sequence[Node]) -> Iterator[tuple[Node, Floats]]:
        for batch in sliced(nodes, ROWS_AT_ONCE):
            yield from zip(batch, self._letters.cosines(batch), strict=True)

    def of(self, node: Node, rank: int, letters: Floats, meaning: Floats | None) -> list[int]:
        """`letters` and `meaning` are its cosines with the commonest nodes."""
        if node.placeholder:
            return []
        found = set(self._related(node, rank))
        if rank < MAX_COMPARED or not node.head.key:  # a text that was never seen has none
            found.update(_nearest(letters[:rank], MIN_LETTERS), self._shortened(node, rank))
        else:
            found.update(_nearest(letters, MIN_LETTERS_IN_TAIL))
        if meaning is not None:
            found.update(_nearest(meaning[:rank], MIN_MEANING))
        return sorted(i for i in found if i < rank and not self._nodes[i].placeholder)

    def expansions(self, node: Node) -> list[int]:
        """The common nodes that it may be short for."""
        short = node.text
        if len(short) > MAX_SHORT_LENGTH or not short.isalpha():
            return []
        texts = ((i, self._nodes[i].text) for i in self._by_first_letter.get(short[0], ()))
        return [i for i, text in texts if len(text) > len(short) and shortens(short, text)]

    def substitutions(self, one: Node, other: Node) -> Iterator[Pair]:
        """Longer nodes that differ just as these two do."""
        for index in self.containing.get(_sorted(one.words), ()):
            words = Counter(self._nodes[index].words)
            words.subtract(one.words)
            words.update(other.words)
            if (found := self.by_words.get(_sorted(tuple(words.elements())), index)) != index:
                yield max(index, found), min(index, found)

    def listings(self, node: Node) -> set[int]:
        """Its groups in the loose lexicons."""
        norms = {norm_of(node.tokens), *(value.norm for value in node.values)}
        return {group for norm in norms for group in self._knowledge.thesaurus.groups(norm)}

    def _related(self, node: Node, rank: int) -> Iterator[int]:
        words, dictionary = node.words[:MAX_WORDS], self._knowledge.dictionary
        inside = sorted({self.by_words[core] for core in cores(words) if core in self.by_words})
        yield from inside[:EACH_KIND]
        yield from sorted(inside, key=lambda index: -len(self._nodes[index].words))[:EACH_KIND]
        yield from self.containing.get(_sorted(words), [])[:EACH_KIND]
        yield from self._by_initials.get(node.text, [])[:EACH_KIND]
        for group in self.listings(node):
            yield from self._listed.get(group, [])[:EACH_KIND]
        variants = [words, *((short,) for short in initials(words))]
        for start, end in [(0, len(words)), *phrases(words, 1)] if rank < MAX_COMPARED else ():
            phrase = " ".join(words[start:end])
            others = dictionary.relatives(phrase) | dictionary.synonyms(phrase)
            variants += ((*words[:start], *other.split(), *words[end:]) for other in others)
        yield from (self.by_words.get(_sorted(each), rank) for each in variants)

    def _shortened(self, node: Node, rank: int) -> Iterator[int]:
        yield from self.expansions(node)[:EACH_KIND]
        texts = ((i, self._nodes[i].text) for i in self._by_first_letter.get(node.text[:1], ()))
        shorts = (i for i, t in texts if len(t) <= MAX_SHORT_LENGTH and shortens(t, node.text))
        yield from islice(shorts, EACH_KIND)


def cores(words: Tokens) -> set[Tokens]:
    """What is left of it without one phrase, and each of its phrases, in no order."""
    words = words[: MAX_WORDS // 2]
    found = (
        _sorted(part)
        for start, end in phrases(words, 4)
        for part in (words[start:end], words[:start] + words[end:])
    )
    return {core for core in found if 0 < len(core) < len(words)}


def _sorted(words: Tokens) -> Tokens:
    return tuple(sorted(words))


def _nearest(cosines: Floats, least: float) -> Iterator[int]:
    for among, most in ((cosines, NEAREST), (cosines[:COMMONEST], NEAREST_COMMONEST)):
        near = np.flatnonzero(among >= least)
        yield from near[np.argsort(-among[near], kind="stable")[:most]].tolist()


def _grams(node: Node) -> list[str]:
    text = f" {node.text[:100]} "
    return list(dict.fromkeys(text[at : at + 3] for at in range(len(text) - 2)))
