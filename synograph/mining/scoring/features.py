"""What the scorer knows of a pair. No feature names a value, so a fitted scorer holds none."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, JaroWinkler

from synograph.mining.knowledge import Knowledge, is_english
from synograph.mining.nodes import Node, phrases, words_of
from synograph.mining.rules.vetoes import Veto, Vetoes
from synograph.mining.scoring.alignment import Aligner, Alignment, Relation
from synograph.mining.scoring.candidates import MAX_COMPARED, Candidates, Floats
from synograph.text.abbreviations import SMALL_WORDS
from synograph.text.chinese import simplified
from synograph.text.spelling import Tokens, has_han, is_number, split_parts, tokenize

Features = dict[str, float]  # one that does not apply is left out

KINDS_READ = 50  # the commonest nodes, which show what kind of thing the values are
CLOSE_LETTERS = 0.8
CLOSE_MEANING = 0.8

# The features that speak for a pair, by the reason that a link then gives.
REASONS = {
    "spacing": "spacing",
    "form": "word form",
    "stem": "word form",
    "typo": "typo",
    "distant_typo": "typo",
    "prefix": "abbreviation",
    "skeleton": "abbreviation",
    "initials": "abbreviation",
    "synonym": "WordNet",
    "restated": "restated word",
    "contained": "extra words",
    "reordered": "word order or joiner",
}

_ASIDE = regex.compile(r"[(\[{（【<].*?(?:[)\]}）】>]|$)|\w+\s*=.*|[^|、,，]+\|(?=\S)")
_SHORT_RELATIONS = (Relation.PREFIX, Relation.SKELETON, Relation.INITIALS)


class Comparison(NamedTuple):
    other: int  # the commoner node
    features: Features
    veto: Veto | None


class Comparer:
    """Learns how a property uses its words, and compares a node with each of its candidates."""

    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self.vetoes = Vetoes(nodes, knowledge)
        self.candidates = Candidates(nodes, knowledge)
        self._nodes = nodes
        self._dictionary, self._align = knowledge.dictionary, Aligner(knowledge.dictionary)
        self._name = set(
            map(
                knowledge.dictionary.singular,
                words_of(tokenize(simplified(knowledge.property_name))),
            )
        )
        dictionary = knowledge.dictionary
        self._near_name = self._name.union(
            *map(dictionary.synonyms, self._name), *map(dictionary.broader, self._name)
        )
        self._kinds = Counter(
            kind for node in nodes[:KINDS_READ] for kind in dictionary.broader(node.words[-1])
        )
        self._total = sum(node.count for node in nodes)
        self._spread = Counter(word for node in nodes for word in set(node.words))
        self._facts: Counter[str] = Counter()
        # For each phrase, the log of how much commoner each value is without it than with it.
        self._omissions: dict[Tokens, list[float]] = defaultdict(list)
        for node in nodes[:MAX_COMPARED]:
            self._facts.update(dict.fromkeys(node.words, node.count))
            for start, end in phrases(node.words[:12], 3):
                rest = tuple(sorted(node.words[:start] + node.words[end:]))
                if (index := self.candidates.by_words.get(rest)) is not None:
                    ratio = math.log(nodes[index].count / node.count)
                    self._omissions[node.words[start:end]].append(ratio)
        self._expansions = lru_cache(MAX_COMPARED)(self.candidates.expansions)
        self._asides = lru_cache(MAX_COMPARED)(_asides)
        common = nodes[:MAX_COMPARED]
        self._of_property = {
            "english": is_english(knowledge.language),
            "property_words": sum(len(node.words) for node in common) / max(len(common), 1),
        }

    def own(self, ranks: Sequence[int], vectors: Floats | None) -> Iterator[list[Comparison]]:
        """For these of the property's nodes. `vectors` are those of the commonest."""
        nodes = self.candidates.with_letters([self._nodes[rank] for rank in ranks])
        for rank, (node, letters) in zip(ranks, nodes, strict=True):
            cosines = {"letters": letters}
            if vectors is not None and rank < len(vectors):
                cosines["meaning"] = (vectors @ vectors[rank]).round(3)
            for row in cosines.values():
                row[rank : rank + 1] = 0
            yield self._with_candidates(node, rank, cosines)

    def unseen(self, nodes: Sequence[Node]) -> Iterator[list[Comparison]]:
        for node, letters in self.candidates.with_letters(nodes):
            yield self._with_candidates(node, len(self._nodes), {"letters": letters})

    def _with_candidates(
        self, node: Node, rank: int, cosines: dict[str, Floats]
    ) -> list[Comparison]:
        others = self.candidates.of(node, rank, cosines["letters"], cosines.get("meaning"))
        found = [self._compare(node, other) for other in others]
        if found:
            for name, row in cosines.items():
                _add_nearness(found, name, row, rank)
            _add_rivalry(found, [self._nodes[other].count for other in others])
        return found

    def _compare(self, node: Node, index: int) -> Comparison:
        other = self._nodes[index]
        found = self._align(node.words, other.words)
        self._drop_far_fetched(found, node, other)
        veto = self.vetoes(node, other)
        features = {
            **self._of_property,
            **self._of_texts(node, other),
            **self._of_relations(node, other, found),
            **self._of_leftovers(node, other, found),
            "vetoed": veto is not None,
            "part_vetoed": veto is Veto.PART,
        }
        return Comparison(index, features, veto)

    def _drop_far_fetched(self, found: Alignment, node: Node, other: Node) -> None:
        """BA is not the Ba of Bachelor of Science, and initials do not run on into brackets."""
        for each in [each for each in found.related if each[0] in _SHORT_RELATIONS]:
            relation, sides = each[0], each[1:]
            ours, theirs = (text.split() for text in sides)
            if relation is Relation.INITIALS:
                asides = self._asides(node if len(ours) > 1 else other)
                doubtful = len({word in asides for word in max(ours, theirs, key=len)}) > 1
            else:
                is_alone = (min(sides, key=len),) in (node.words, other.words)
                doubtful = is_alone and bool(found.left or found.right)
            if doubtful:
                found.related.remove(each)
                found.left += ours
                found.right += theirs

    def _of_texts(self, node: Node, other: Node) -> Features:
        one, two = node.text[:200], other.text[:200]
        usual, broader = self._dictionary.usual_synonyms, self._dictionary.broader
        squeezed = one.replace(" ", ""), two.replace(" ", "")
        return {
            "whole_synonyms": (one in usual(two)) + (two in usual(one)),
            "whole_broader": one in broader(two) or two in broader(one),
            "ratio": fuzz.ratio(*squeezed),
            "sorted_ratio": fuzz.token_sort_ratio(one, two),
            "jaro": JaroWinkler.similarity(one, two),
            "edits": OSA.distance(*squeezed),
            "shorter_length": min(map(len, squeezed)),
            "han": has_han(one) + has_han(two),
            "rarer_count": math.log(node.count),
            "count_ratio": math.log(other.count / node.count),
            "commoner_share": math.log(other.count / self._total),
            "commoner_spellings": math.log(len(other.values)),
            "iris": bool(node.head.iri) + bool(other.head.iri),
            "parts": min(node.parts, other.parts),
            "further_parts": abs(node.parts - other.parts),
            "items_alone": self._items_alone(max(node, other, key=lambda each: each.parts)),
            "fields": ("=" in node.head.text) + ("=" in other.head.text),
            "hyphens": ("-" in node.head.text) + ("-" in other.head.text),
            "lone_number": bool(node.numbers) != bool(other.numbers),
            "same_start": node.words[:1] == other.words[:1],
            "same_end": node.words[-1:] == other.words[-1:],
        }

    def _of_relations(self, node: Node, other: Node, found: Alignment) -> Features:
        frequency, known = self._dictionary.frequency, self._dictionary.is_word
        kinds = Counter(relation.name.lower() for relation, _, _ in found.related)
        features: Features = {**kinds, "equal": len(found.equal), "restated": found.restated}
        features["equal_rarity"] = sum(map(self._rarity, found.equal))
        if not (found.related or found.left or found.right or found.restated):
            features["reordered"] = 1
        if found.related:
            relation, one, two = max(found.related)  # the least close
            short, long = sorted((one, two), key=len)
            usual = self._dictionary.usual_synonyms
            facts = sorted(math.log1p(self._facts[word]) for word in (one, two))
            features |= {
                "related": len(found.related),
                "related_length": len(short),
                "related_kept": len(short) / len(long),
                "related_known": known(one) + known(two),
                "related_rarer": min(frequency(one), frequency(two)),
                "related_commoner": max(frequency(one), frequency(two)),
                "related_facts": facts[0],
                "related_facts_ratio": facts[1] - facts[0],
                "related_spread": min(self._spread[one], self._spread[two]),
                "related_both_known": min(frequency(one), frequency(two))
                * (known(one) and known(two)),
                "related_same_initial": one[0] == two[0],
                "usual_synonyms": (one in usual(two)) + (two in usual(one)),
            }
            if rest := long.removeprefix(short).removesuffix(short):  # dub and dubstep
                features["related_rest"] = frequency(rest) if len(rest) > 2 else 0
                features["related_rest_used"] = self._spread[rest] * (len(rest) > 1)
            if relation in _SHORT_RELATIONS:
                features |= self._of_abbreviation(short, *sorted((node, other), key=_length))
        return features

    def _of_abbreviation(self, short: str, shorter: Node, longer: Node) -> Features:
        written = regex.search(rf"(?i)\b{regex.escape(short)}\b\.?", shorter.head.text)
        features: Features = {
            "short_vowels": sum(letter in "aeiou" for letter in short[1:]),
            "short_marked": bool(written and (written[0].isupper() or written[0][-1] == ".")),
        }
        if rivals := [self._nodes[index].count for index in self._expansions(shorter)]:
            features["expansion_share"] = min(1, longer.count / sum(rivals))
            features["expansion_ratio"] = math.log(longer.count / shorter.count)
        return features

    def _of_leftovers(self, node: Node, other: Node, found: Alignment) -> Features:
        extra, fewer, longer, shorter = found.left, found.right, node, other
        if len(extra) < len(fewer):
            extra, fewer, longer, shorter = fewer, extra, other, node
        features: Features = {"leftover": len(extra), "leftover_opposite": len(fewer)}
        if not extra:
            return features
        words = [word for word in extra + fewer if word not in SMALL_WORDS] or extra
        rarities = list(map(self._rarity, words))
        frequencies = list(map(self._dictionary.frequency, words))
        asides = self._asides(node) | self._asides(other)
        position = self.candidates.by_words.get
        alone = [position(each) for each in (tuple(sorted(extra)), *((word,) for word in words))]
        counts = [self._nodes[index].count for index in alone if index is not None]
        omissions = self._omissions.get(tuple(extra), ())
        features |= {
            "leftover_letters": sum(map(len, words)),
            "leftover_rarest": max(rarities),
            "leftover_least_rare": min(rarities),
            "leftover_share": sum(rarities) / sum(map(self._rarity, words + found.equal)),
            "leftover_facts": max(self._facts[word] for word in words) / self._total,
            "leftover_uncommon": min(frequencies),
            "leftover_common": max(frequencies),
            "leftover_small": all(word in SMALL_WORDS for word in words),
            "leftover_numbers": sum(map(is_number, words)),
            "leftover_adjectives": sum(map(self._dictionary.is_adjective, words)),
            "leftover_aside": sum(word in asides for word in words) / len(words),
            "leftover_in_name": sum(word in self._name for word in words) / len(words),
            "leftover_first": longer.words[0] in extra,
            "leftover_last": longer.words[-1] in extra,
            "leftover_alone": math.log(max(counts) / longer.count) if counts else -10,
            "leftover_omitted": len(omissions),
            "leftover_omitted_share": len(omissions)
            / max(1, min(map(self._spread.__getitem__, extra))),
        }
        features |= self._of_generality(words, found.equal)
        if not fewer:
            extensions = self.candidates.containing.get(tuple(sorted(shorter.words)), ())
            facts = sum(self._nodes[index].count for index in extensions[:50])
            features |= {
                "contained": 1,
                "longer_ratio": math.log(longer.count / shorter.count),
                "extensions": len(extensions),
                "extension_share": longer.count / max(facts, longer.count),
                "core_frequency": max(map(self._dictionary.frequency, shorter.words)),
            }
        if omissions:
            features["omitted_ratio"] = sum(omissions[:50]) / len(omissions[:50])
        return features

    def _of_generality(self, words: Sequence[str], equal: Sequence[str]) -> Features:
        """A word may go without saying because it names the kind of thing that all values are."""
        dictionary = self._dictionary
        above = {each for word in equal for each in dictionary.broader(word)}
        read = min(len(self._nodes), KINDS_READ)
        depths = [depth for word in words if (depth := dictionary.depth(word))]
        return {
            "leftover_broader": fmean(word in above for word in words),
            "leftover_near_name": fmean(word in self._near_name for word in words),
            "leftover_kind": min(self._kinds[word] for word in words) / read,
            "leftover_joined": dictionary.frequency("".join(words)),  # Chinese, a character a word
            "leftover_depth": max(depths, default=0),
            "leftover_unknown": sum(not dictionary.is_word(word) for word in words),
        }

    def _items_alone(self, node: Node) -> float:
        """The share of its parts that are values themselves."""
        parts = [tuple(sorted(words_of(part))) for part in split_parts(node.tokens)]
        return fmean(part in self.candidates.by_words for part in parts) if node.parts > 1 else -1

    def _rarity(self, word: str) -> float:
        return math.log((len(self._nodes) + 2) / (self._spread[word] or 1))


def reasons(features: Features) -> tuple[str, ...]:
    named = [reason for feature, reason in REASONS.items() if features.get(feature)]
    if features.get("entailed", 0) >= 0.5:
        named.append("entailment")
    if features.get("meaning", 0) >= CLOSE_MEANING:
        named.append("embedding")
    if not named and features["ratio"] >= 100 * CLOSE_LETTERS:
        named.append("similar spelling")
    return tuple(dict.fromkeys(named)) or ("nearest neighbour",)


def _add_nearness(found: list[Comparison], name: str, cosines: Floats, rank: int) -> None:
    """A pair's cosine says more beside those of the node's other neighbours."""
    near = -np.sort(-np.partition(cosines, -5)[-5:] if len(cosines) > 5 else -cosines)
    best_commoner = cosines[:rank].max()
    for other, features, _ in found:
        if other < len(cosines):
            cosine = float(cosines[other])
            rival = near[1] if cosine == near[0] and len(near) > 1 else near[0]
            features[name] = cosine
            features[f"{name}_margin"] = cosine - rival
            features[f"{name}_behind"] = best_commoner - cosine
            features[f"{name}_lead"] = cosine - near[-1]


def _add_rivalry(found: list[Comparison], counts: list[int]) -> None:
    """A value that fits several others equally well is seldom the same as any."""
    kinds = [(each.features["leftover"], each.features["leftover_opposite"]) for each in found]
    for (_, features, _), kind, count in zip(found, kinds, counts, strict=True):
        alike = [n for each, n in zip(kinds, counts, strict=True) if each == kind]
        features["rivals"] = len(alike)
        features["share_among_rivals"] = count / sum(alike)
        features["closer_candidates"] = sum(sum(each) < sum(kind) for each in kinds)


def _asides(node: Node) -> set[str]:
    """Its words in brackets, in a "key = value" that has run into it, or in a link's target."""
    text = simplified(" ".join(_ASIDE.findall(node.head.text[:300])))
    return {word for token in tokenize(text) for word in (token, *token)} if text else set()


def _length(node: Node) -> int:
    return len(node.text)
