"""Which values are a kind of another: by a shared head, by a model's number, or by WordNet."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from synograph.core.synsets import Kind
from synograph.mining.knowledge import Knowledge, is_english
from synograph.mining.nodes import Node, has_names
from synograph.mining.rules import vocabularies
from synograph.mining.rules.vetoes import PRIVATIVES, USUAL_WORD
from synograph.text.abbreviations import SMALL_WORDS
from synograph.text.spelling import (
    JOINER,
    Tokens,
    has_han,
    is_number,
    is_word,
    split_parts,
    tokenize,
)

MAX_WORDS = 12  # of a narrower value
MAX_KINDS = 8  # for each value
MAX_TRIED = 200  # the commonest of the values that share a head and a word
MIN_FAMILY = 2  # different words that follow a value, if it is the name of a family
MIN_LISTED, MIN_SHARE_LISTED = 3, 0.1  # of a word's uses, if it is an item of lists

# Each rule's probability, a little below the share that is right on labelled columns, and reason.
HEAD, MODEL = (0.92, "shared head"), (0.9, "model number")
START, WORDNET = (0.8, "shared start"), (0.7, "WordNet")

# What follows one of these only qualifies the head: director of sales, lost at sea.
PREPOSITIONS = frozenset(
    "of in at on for with to by from under during after near off into via as".split()
)
HAN_PRIVATIVES = frozenset("前原副非不无未准伪假反半类仿代")
HAN_PLACES = frozenset("国省市县区州镇乡村岛")

_BOUND = regex.compile(r"(\w+)-(\w+ed)\b")
_ASIDE = regex.compile(r"\s*[(\[（].*")


class Phrase(NamedTuple):
    words: Tokens
    head: str  # empty for a list, or where there is none


def find_kinds(nodes: Sequence[Node], knowledge: Knowledge) -> dict[int, list[Kind]]:
    """For each node, all that it is a kind of. Another language has no dictionary to tell names."""
    if knowledge.language == "zh":
        found = _by_ending(nodes)
    elif is_english(knowledge.language):
        found = _English(nodes, knowledge).pairs()
    else:
        return {}
    kinds: dict[int, dict[int, Kind]] = defaultdict(dict)
    for narrow, broad, (probability, reason) in found:
        if narrow != broad and not (nodes[narrow].placeholder or nodes[broad].placeholder):
            kinds[narrow].setdefault(broad, Kind(nodes[broad].head.key, probability, reason))
    return {at: [own[broad] for broad in sorted(own)[:MAX_KINDS]] for at, own in kinds.items()}


Found = Iterator[tuple[int, int, tuple[float, str]]]


def _by_ending(nodes: Sequence[Node]) -> Found:
    """Chinese puts the head last. A place is a part of another, and no kind of it."""
    by_text = {node.letters: at for at, node in enumerate(nodes) if node.parts == 1}
    for text, at in by_text.items():
        if len(text) <= MAX_WORDS and text[-1] not in HAN_PLACES and not nodes[at].head.parts:
            for start in range(1, len(text) - 1):
                rest, added = text[start:], text[:start]
                is_modifier = added not in by_text and HAN_PRIVATIVES.isdisjoint(added)
                if rest in by_text and has_han(rest[0]) and is_modifier:
                    yield at, by_text[rest], HEAD


class _English:
    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self._nodes, self._dictionary = nodes, knowledge.dictionary
        self._has_names = has_names(nodes, self._dictionary)
        # Of countries, months, units or places, none is a kind of another.
        has_places = any(map(self._dictionary.is_place, knowledge.property_name.split()[-1:]))
        self._is_flat = has_places or bool(vocabularies.recognised(nodes, knowledge))
        self._by_text = {node.text: at for at, node in [*enumerate(nodes)][::-1] if node.parts == 1}
        uses = Counter(word for node in nodes for word in node.words)
        lists = (split_parts(node.tokens) for node in nodes if node.parts > 1)
        listed = Counter(part[0] for parts in lists for part in parts if len(part) == 1)
        self._items = {
            w for w, n in listed.items() if n >= max(MIN_LISTED, MIN_SHARE_LISTED * uses[w])
        }
        self._phrases = list(map(self._phrase, nodes))
        self._by_head: dict[tuple[str, str], list[int]] = defaultdict(list)
        for at, (node, (words, head)) in enumerate(zip(nodes, self._phrases, strict=True)):
            if node.parts == 1 and head and self._can_be_broad(words, head):
                self._by_head[head, max(set(words) - {head}, default="")].append(at)
        self._following: dict[Tokens, set[str]] = defaultdict(set)  # for each value's words
        for words in (node.words[:MAX_WORDS] for node in nodes):
            for end in self._valued_starts(words):
                self._following[words[:end]].add(words[end])
        self._endings = Counter(node.words[-1] for node in nodes)

    def _valued_starts(self, words: Tokens) -> Iterator[int]:
        return (end for end in range(1, len(words)) if " ".join(words[:end]) in self._by_text)

    def pairs(self) -> Found:
        if self._is_flat:
            return
        for at, node in enumerate(self._nodes):
            if (
                len(node.words) <= MAX_WORDS
                and not node.marks
                and node.words[-1] not in PREPOSITIONS
            ):
                yield from ((at, *found) for found in self._by_start(node))
                if self._phrases[at].head:
                    yield from ((at, broad, HEAD) for broad in self._by_shared_head(at))
                    yield from ((at, broad, WORDNET) for broad in self._by_wordnet(at))

    def _phrase(self, node: Node) -> Phrase:
        tokens = node.tokens
        if aside := _ASIDE.search(node.head.text):
            tokens = tokens[: len(tokenize(node.head.text[: aside.start()]))]
        end = next((at for at, each in enumerate(tokens) if at and each in PREPOSITIONS), None)
        head = tokens[:end][-1]
        is_list = (
            bool(node.head.parts and not end)
            or self._lists_heads(tokens[:end])
            or any(self._is_item(word, head) for word in tokens[:end][:-1])
        )
        return Phrase(
            node.words, head if head in node.words and is_word(head) and not is_list else ""
        )

    def _lists_heads(self, tokens: Tokens) -> bool:
        """Cats and dogs does. Brown and white dog does not, since its last item is the longest."""
        if JOINER not in tokens:
            return False
        return tokens.index(JOINER) >= tokens[::-1].index(JOINER) or tokens.count(JOINER) > 1

    def _can_be_broad(self, words: Tokens, head: str) -> bool:
        """New York is no kind of York, nor is 5 ft 10 in a kind of 10 in."""
        dictionary = self._dictionary
        if len(head) < 3 or any(map(is_number, words)):
            return False
        if dictionary.is_proper(" ".join(words)):
            return False
        return dictionary.is_word(head) or (
            dictionary.frequency(head) >= USUAL_WORD and not self._has_names
        )

    def _by_shared_head(self, at: int) -> Iterator[int]:
        words, head = self._phrases[at]
        for word in sorted({"", *words} - {head}):
            for broad in self._by_head.get((head, word), ())[:MAX_TRIED]:
                fewer = self._phrases[broad].words
                if _is_within(fewer, words) and self._narrows(self._nodes[at], fewer, head):
                    yield broad

    def _narrows(self, node: Node, fewer: Tokens, head: str) -> bool:
        dictionary, words = self._dictionary, node.words
        extra = [word for word in words if word not in fewer]
        if SMALL_WORDS.issuperset(extra) or not PRIVATIVES.isdisjoint(extra):
            return False
        # The yellow of a yellow-throated warbler is not the bird's.
        bound = _BOUND.findall(node.head.text.lower())
        if dictionary.is_proper(node.text) or any(a in fewer and b in extra for a, b in bound):
            return False
        # A sea lion is no lion.
        compound = words[max(0, words.index(head) - 1) :][:2]
        return set(compound) <= set(fewer) or dictionary.may_be_kind(" ".join(compound), head)

    def _is_item(self, word: str, head: str) -> bool:
        """Red white is a list that has lost its comma. The dark of dark red only qualifies."""
        kinds, are_listed = self._dictionary.kinds, {word, head} <= self._items
        return word in self._by_text and (are_listed or bool(kinds(word) & kinds(head)))

    def _by_start(self, node: Node) -> Iterator[tuple[int, tuple[float, str]]]:
        """A family's name may come first, as in Windows 10 Pro. In a quantity the number does."""
        words = node.words
        if node.head.parts or len(words[0]) < 3 or not is_word(words[0]):
            return
        for end in self._valued_starts(words):
            start, broad = words[:end], self._by_text[" ".join(words[:end])]
            is_lettered = is_number(start[-1]) and len(words[end]) == 1 and is_word(words[end])
            is_family = is_lettered or len(self._following[start]) >= MIN_FAMILY
            if not is_family or not PRIVATIVES.isdisjoint(words[end:]):
                continue
            if any(map(is_number, words[: end + 1])) and not self._dictionary.is_proper(
                " ".join(start)
            ):
                yield broad, MODEL
            elif self._is_qualified(node, start):
                yield broad, START

    def _is_qualified(self, node: Node, start: Tokens) -> bool:
        """Whether what follows is no head of its own, as manager is in sales manager."""
        last, dictionary = node.words[-1], self._dictionary
        return (
            node.parts == 1
            and not self._has_names
            and self._can_be_broad(start, start[-1])
            and not dictionary.is_adjective(start[-1])
            and self._endings[start[-1]] > self._endings[last]
            and self._by_text.keys().isdisjoint(node.words[len(start) :])
        )

    def _by_wordnet(self, at: int) -> Iterator[int]:
        """By the longest end of its first phrase that WordNet has."""
        words, head = self._phrases[at]
        if self._has_names or not PRIVATIVES.isdisjoint(words):
            return
        end = words.index(head) + 1
        endings = (" ".join(words[start:end]) for start in range(end))
        for above in next(filter(None, map(self._dictionary.hypernyms, endings)), ()):
            if above in self._by_text:
                yield self._by_text[above]


def _is_within(fewer: Tokens, words: Tokens) -> bool:
    """In their order."""
    rest = iter(words)
    return all(word in rest for word in fewer)
