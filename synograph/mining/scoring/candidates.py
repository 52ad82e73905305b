"""The few pairs of nodes that are worth scoring, found by indexes and not by comparing them all.

A node looks among those that are commoner than itself, and so does a text that was never seen.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy.sparse import coo_array

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, Pair, phrases
from synograph.mining.scoring.alignment import MAX_WORDS
from synograph.mining.scoring.neighbours import Floats, OneEdit, Trigrams, highest
from synograph.text.abbreviations import initials, shortens
from synograph.text.spelling import Tokens, norm_of

COMMONEST = 100  # a node also looks for its nearest among just these
NEAREST, NEAREST_COMMONEST, EACH_KIND = 3, 2, 3
MIN_LETTERS, NEAR_LETTERS = 0.15, 0.45
MIN_MEANING, NEAR_MEANING = 0.4, 0.65
MAX_SHORT_LENGTH = 6
MAX_SHORTENED = 500  # the commonest nodes: a few letters could be short for too many of the rest
MAX_LONGER = 3000  # the commonest nodes, which a text that was never seen may be a part of
MAX_PHRASE = 4  # words, that a value may have beside its core


class Candidate(NamedTuple):
    position: int  # of the commoner node
    letters: float  # the cosine of their trigrams
    meaning: float | None  # that of their embeddings, if both have one
    is_near: bool  # the nearest by either, near by either, or listed with it in a lexicon


class Candidates:
    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self._nodes, self._knowledge = nodes, knowledge
        self._trigrams = Trigrams([node.text for node in nodes])
        # What was written once is not the usual spelling of anything.
        self.one_edit = OneEdit([node.text for node in nodes if node.count > 1])
        self.by_words: dict[Tokens, int] = {}
        self.containing: dict[Tokens, list[int]] = defaultdict(list)
        self._by_initials: dict[str, list[int]] = defaultdict(list)
        self._listed: dict[int, list[int]] = defaultdict(list)
        self._by_first_letter: dict[str, list[int]] = defaultdict(list)
        self._short: dict[str, list[int]] = defaultdict(list)
        self._vocabulary = {word for node in nodes for word in node.words}
        # In proportion to the property, however many texts a server is asked to resolve.
        self._stand_ins = lru_cache(2 * len(self._vocabulary))(self._find_stand_ins)
        self.expansions = lru_cache(len(nodes))(self._find_expansions)
        for index, node in enumerate(nodes):
            self.by_words.setdefault(bag(node.words), index)
        for index, node in enumerate(nodes):
            for core in cores(node.words):
                if index < MAX_LONGER or core in self.by_words:
                    self.containing[core].append(index)
            for short in initials(node.words):
                self._by_initials[short].append(index)
            for group in self.listings(node):
                self._listed[group].append(index)
        for index, node in enumerate(nodes[:MAX_SHORTENED]):
            self._by_first_letter[node.text[:1]].append(index)
            if len(node.text) <= MAX_SHORT_LENGTH:
                self._short[node.text[:1]].append(index)

    def of(
        self, nodes: Sequence[Node], ranks: Sequence[int], embeddings: Floats
    ) -> list[list[Candidate]]:
        """`ranks` rise. `embeddings` are those of the commonest nodes, if of any."""
        texts = [node.text for node in nodes]
        vectors = self._trigrams.vectors(texts)
        meanings = embeddings[[rank for rank in ranks if rank < len(embeddings)]] @ embeddings.T
        found = [set(self._related(node)) for node in nodes]
        for row, position in (
            *self.one_edit.near(texts),
            *_nearest(self._trigrams.near(vectors), ranks, MIN_LETTERS),
            *_nearest(coo_array(meanings * (meanings >= MIN_MEANING)), ranks, MIN_MEANING),
        ):
            found[row].add(position)
        pairs = [
            (row, position)
            for row, node in enumerate(nodes)
            for position in sorted(found[row])
            if position < ranks[row] and not (node.placeholder or self._nodes[position].placeholder)
        ]
        rows, positions = np.array(pairs, np.int64).reshape(-1, 2).T
        cosines = self._trigrams.cosines(vectors[rows], positions).tolist()
        measured: list[list[tuple[int, float, float | None]]] = [[] for _ in nodes]
        for (row, position), letters in zip(pairs, cosines, strict=True):
            meaning = round(float(meanings[row, position]), 3) if row < len(meanings) else None
            measured[row].append((position, round(letters, 3), meaning))
        return [self._judged(node, own) for node, own in zip(nodes, measured, strict=True)]

    def _judged(
        self, node: Node, own: Sequence[tuple[int, float, float | None]]
    ) -> list[Candidate]:
        letters = min(NEAR_LETTERS, max((each[1] for each in own), default=0))
        meaning = min(NEAR_MEANING, max((each[2] or 0 for each in own), default=0)) or 1
        listed = {at for group in self.listings(node) for at in self._listed.get(group, ())}
        return [
            Candidate(at, one, other, one >= letters or (other or 0) >= meaning or at in listed)
            for at, one, other in own
        ]

    def _find_expansions(self, short: str) -> list[int]:
        """The common nodes that it may be short for."""
        if len(short) > MAX_SHORT_LENGTH or not short.isalpha():
            return []
        texts = ((i, self._nodes[i].text) for i in self._by_first_letter.get(short[0], ()))
        return [i for i, text in texts if len(text) > len(short) and shortens(short, text)]

    def substitutions(self, one: Node, other: Node) -> Iterator[Pair]:
        """Longer nodes that differ just as these two do."""
        for index in self.containing.get(bag(one.words), ()):
            words = Counter(self._nodes[index].words)
            words.subtract(one.words)
            words.update(other.words)
            if (found := self.by_words.get(bag(tuple(words.elements())), index)) != index:
                yield max(index, found), min(index, found)

    def listings(self, node: Node) -> set[int]:
        """Its groups in the lexicons."""
        if not self._knowledge.thesaurus:
            return set()
        norms = {norm_of(node.tokens), *(value.norm for value in node.values)}
        return {group for norm in norms for group in self._knowledge.thesaurus.groups(norm)}

    def _related(self, node: Node) -> Iterator[int]:
        words = node.words[:MAX_WORDS]
        inside = sorted({self.by_words[core] for core in cores(words) if core in self.by_words})
        yield from inside[:EACH_KIND]
        yield from sorted(inside, key=lambda index: -len(self._nodes[index].words))[:EACH_KIND]
        yield from self.containing.get(bag(words), [])[:EACH_KIND]
        yield from self._by_initials.get(node.text, [])[:EACH_KIND]
        for group in self.listings(node):
            yield from self._listed.get(group, [])[:EACH_KIND]
        yield from self.expansions(node.text)[:EACH_KIND]
        shorts = self._short.get(node.text[:1], ())
        yield from islice(
            (i for i in shorts if shortens(self._nodes[i].text, node.text)), EACH_KIND
        )
        variants = [words, *((short,) for short in initials(words))]
        for start, end in {(0, len(words)), *phrases(words, 1)}:
            others = self._stand_ins(" ".join(words[start:end]))
            variants += (words[:start] + other + words[end:] for other in others)
        yield from (self.by_words[each] for each in map(bag, variants) if each in self.by_words)

    def _find_stand_ins(self, phrase: str) -> list[Tokens]:
        """Its other forms and its synonyms, as far as the property has their words."""
        dictionary = self._knowledge.dictionary
        others = map(str.split, dictionary.relatives(phrase) | dictionary.synonyms(phrase))
        return [tuple(words) for words in others if self._vocabulary.issuperset(words)]


def cores(words: Tokens) -> set[Tokens]:
    """What is left of it without one phrase, and each of its phrases, in no order."""
    words = words[: MAX_WORDS // 2]
    return {
        tuple(sorted(part))
        for start in range(len(words))
        for end in range(start + 1, min(start + MAX_PHRASE, len(words)) + 1)
        if end - start < len(words)
        for part in (words[start:end], words[:start] + words[end:])
    }


def bag(words: Sequence[str]) -> Tokens:
    """The same for any order of the words."""
    return tuple(sorted(words))


def _nearest(cosines: coo_array, ranks: Sequence[int], least: float) -> Iterator[tuple[int, int]]:
    allowed = (cosines.data >= least) & (cosines.col < np.array(ranks)[cosines.row])
    commonest = allowed & (cosines.col < COMMONEST)
    for among, most in ((allowed, NEAREST), (commonest, NEAREST_COMMONEST)):
        for row, positions in highest(cosines, among, most).items():
            yield from ((row, position) for position in positions)
