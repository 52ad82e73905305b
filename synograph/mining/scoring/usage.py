"""How one property uses its words, and how carelessly it was written."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, phrases, words_of
from synograph.mining.scoring.alignment import Relation
from synograph.mining.scoring.candidates import Candidates, bag
from synograph.mining.scoring.typos import Typos
from synograph.text.abbreviations import initials
from synograph.text.chinese import simplified
from synograph.text.spelling import Tokens, tokenize

MAX_READ = 5000  # the nodes that stand for all, where reading every one would be slow


class Usage:
    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge, candidates: Candidates) -> None:
        self.nodes, self.knowledge, self.candidates = nodes, knowledge, candidates
        self.dictionary = dictionary = knowledge.dictionary
        self.typos = Typos(nodes, dictionary, candidates.one_edit)
        self.common = self.typos.others[:MAX_READ]
        self.size = len(self.typos.others)
        self.total = sum(node.count for node in nodes)
        self.typo_rate = (sum(node.count for node in self.typos.evident) + 0.1) / self.total
        name = words_of(tokenize(simplified(knowledge.property_name)))
        self.name = set(map(dictionary.singular, name))
        self.near_name = self.name.union(
            *map(dictionary.synonyms, self.name), *map(dictionary.broader, self.name)
        )
        self.spread: Counter[str] = Counter()  # for each word, the nodes that have it
        self.facts: Counter[str] = Counter()  # and their facts
        for node in self.typos.others:
            for word in set(node.words):
                self.spread[word] += 1
                self.facts[word] += node.count
        self.endings = Counter(node.words[-1] for node in self.typos.others if node.words[1:])

    def rarity(self, word: str) -> float:
        return math.log((self.size + 2) / (self.spread[word] or 1))

    def count_of(self, words: Sequence[str]) -> int:
        """The facts of the value that has just these words."""
        position = self.candidates.by_words.get(bag(words))
        return 0 if position is None else self.nodes[position].count

    def share_of_meanings(self, short: Node, long: Node, relation: Relation) -> float:
        """The longer one's share of the facts of all that the shorter could as well stand for."""

        def fits(node: Node) -> bool:
            # Not its own rarer variants.
            if node is long or (node.count < long.count and node.text[:4] == long.text[:4]):
                return False
            if relation is Relation.INITIALS:
                return short.text in initials(node.words)
            return relation is Relation.SKELETON or node.text.startswith(short.text)

        others = (self.nodes[each] for each in self.candidates.expansions(short.text))
        return long.count / (long.count + sum(each.count for each in filter(fits, others)))

    @cached_property
    def omissions(self) -> dict[Tokens, list[float]]:
        """For each phrase, the log of how much commoner each value is without it than with it."""
        found = defaultdict(list)
        for node in self.common:
            for start, end in phrases(node.words[:12], 3):
                if without := self.count_of(node.words[:start] + node.words[end:]):
                    found[node.words[start:end]].append(math.log(without / node.count))
        return found

    @cached_property
    def cases(self) -> Counter[str]:
        """The facts in each pattern of letter case."""
        found: Counter[str] = Counter()
        for node in self.common:
            found[letter_case(node.head.text)] += node.count
        return found


def letter_case(text: str) -> str:
    if text.isupper():
        return "upper"
    return "lower" if text.islower() else "capitalised" if text[:1].isupper() else "other"
