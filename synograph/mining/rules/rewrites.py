"""Rewrites join only what is the same in any property, and never guess.

Each learns from the property's nodes, which come commonest first, and returns a function that
rewrites any tokens, seen or not. Values that come out equal become one node.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from rapidfuzz.distance import OSA, Prefix

from synograph.core.synsets import Link, Value, commonest_first
from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import (
    MAX_PHRASE_TOKENS,
    PLACEHOLDER,
    Node,
    Rewrite,
    has_names,
    phrases,
    replace_phrases,
    token_counts,
    unchanged,
)
from synograph.mining.rules import vocabularies
from synograph.mining.rules.case import Distinctions
from synograph.mining.rules.entities import same_entities
from synograph.text.abbreviations import SMALL_WORDS
from synograph.text.chinese import simplified
from synograph.text.spelling import (
    HYPHEN,
    JOINER,
    Tokens,
    is_identifier,
    is_number,
    is_word,
    join_parts,
    norm_of,
    split_parts,
    tokenize,
)
from synograph.text.standards import number_words

REWRITE_PROBABILITY = 0.99  # the share of their links that is right on labelled columns
MIN_SHARE_SIGNED = 0.05
MIN_CODES = 3  # among which NA is Namibia, or North America

# "None" is absent: it often is the answer.
_PLACEHOLDERS = frozenset(
    map(
        tokenize,
        "unknown|unk|unkn|not known|don't know|n/a|nan|null|missing|not applicable|not available|"
        "no data|no information|not recorded|not given|not provided|not reported|not stated|"
        "unspecified|not specified|undetermined|tba|tbc|tbd|to be announced|to be confirmed|"
        "to be determined|未知|不详|不明|暂无|待定|待考".split("|"),
    )
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(1, 30)}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_SUFFIX_S = re.compile(r"[a-z]S\b")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_PADDED = re.compile(r"([-+±]?)(?:0(?=\d(?!\d)))?(\d+(?::\d\d)?)(?:\.0)?")  # 007 is a code


class Rewriter:
    """`nodes` are the merged values, commonest first, and `links` say why they were merged."""

    def __init__(self, values: Sequence[Value], knowledge: Knowledge) -> None:
        self._spell = Distinctions(values, knowledge.dictionary)
        self._entities = same_entities(values, knowledge)
        self._rewrites: list[Rewrite] = []
        self.nodes = list(map(self._node, sorted(values, key=commonest_first)))
        self.links: list[Link] = []
        self._merge_equal("spelling")
        for reason, learn in _REWRITES.items():
            if (rewrite := learn(self.nodes, knowledge)) is not unchanged:
                self._rewrites.append(rewrite)
                for node in self.nodes:
                    node.tokens = rewrite(node.tokens)
                self._merge_equal(reason)
        self._merge("same entity", lambda node: node.iri or node)

    def reduce(self, value: Value) -> Node:
        """Take any value through what was learned."""
        node = self._node(value)
        for rewrite in self._rewrites:
            node.tokens = rewrite(node.tokens)
        return node

    def _node(self, value: Value) -> Node:
        folded = tokenize(value.text)
        value = replace(value, norm=norm_of(folded))
        tokens = tokenize(value.text, self._spell) if self._spell.matter(folded) else folded
        iri = value.iri and self._entities.part(value.iri)[0]
        return Node(value, [value], value.count, tokens, iri)

    def _merge_equal(self, reason: str) -> None:
        """Two IRIs are two things whatever their labels, and then a text could mean either."""
        iris: dict[Tokens, set[str]] = defaultdict(set)
        for node in self.nodes:
            if node.iri:
                iris[node.tokens].add(node.iri)
        shared = {tokens for tokens, own in iris.items() if len(own) > 1}
        self._merge(reason, lambda node: (node.tokens, node.tokens in shared and node.iri))

    def _merge(self, reason: str, key: Callable[[Node], object]) -> None:
        merged: dict[object, Node] = {}
        for node in self.nodes:
            target = merged.setdefault(key(node), node)
            if target is not node:
                link = Link(node.head.key, target.head.key, REWRITE_PROBABILITY, (reason,))
                self.links.append(link)
                target.values += node.values
                target.count += node.count
                target.iri = target.iri or node.iri
        self.nodes = sorted(merged.values(), key=lambda node: -node.count)


def _script(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """美國, 美国"""
    return (
        (lambda tokens: tuple(map(simplified, tokens))) if knowledge.language == "zh" else unchanged
    )


def _lexicon(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """The user's own synonyms are taken at their word, also inside a value."""
    thesaurus = knowledge.thesaurus
    if not thesaurus.has_exact_groups:
        return unchanged
    facts: Counter[int] = Counter()
    usual: dict[int, Tokens] = {}
    for node in nodes:
        for start, end in dict.fromkeys([(0, len(node.tokens)), *phrases(node.tokens)]):
            for group in thesaurus.exact_groups(norm_of(node.tokens[start:end])):
                facts[group] += node.count
                usual.setdefault(group, node.tokens[start:end])

    def usual_form(phrase: Tokens) -> Tokens:
        # A term of several groups takes the meaning that has most facts in this property.
        groups = [group for group in thesaurus.exact_groups(norm_of(phrase)) if group in usual]
        return usual[max(groups, key=facts.__getitem__)] if groups else ()

    return lambda tokens: (
        usual_form(tokens) or replace_phrases(tokens, usual_form, MAX_PHRASE_TOKENS)
    )


def _placeholders(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """Unknown, N/A, a lone comma"""
    present = {node.tokens for node in nodes}
    codes = sum(len(each) == 1 and len(each[0]) == 2 and each[0].isalpha() for each in present)
    phrases = _PLACEHOLDERS | ({("na",)} if codes <= MIN_CODES else set())
    meaningful = "%‰#*†‡@!" + ("-" if any(each[0] == "+" for each in present) else "")

    def rewrite(tokens: Tokens) -> Tokens:
        letters = "".join(tokens)
        blank = all(unicodedata.category(c)[0] == "P" and c not in meaningful for c in letters)
        return PLACEHOLDER if blank or tokens in phrases else tokens

    return rewrite


def _numbers(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """Two, II, 02, 2.0. An ordinal is not its cardinal, and no two numbers ever merge."""
    spelled = number_words(knowledge.language or "en")
    # A hyphen before a number is a minus where pluses are usual, or after a word that takes one.
    before_plus = [
        before
        for node in nodes
        for before, token in pairwise(("", *node.tokens))
        if token[:1] == "+" and is_number(token)
    ]
    signs_are_usual, signed = len(before_plus) > MIN_SHARE_SIGNED * len(nodes), set(before_plus)
    # A numeral is one where another stands in its place: alone, X and XX may be sizes.
    places = Counter(
        (node.tokens[:index], node.tokens[index + 1 :])
        for node in nodes
        for index, token in enumerate(node.tokens)
        if token in _ROMAN and len(token) > 1 and set(token) != {"x"}
    )

    def rewrite(tokens: Tokens) -> Tokens:
        result: list[str] = []
        for index, (before, token) in enumerate(pairwise(("", *tokens))):
            if token in _ORDINAL_ENDINGS and before[-1:].isdigit():
                result[-1] += "th"
            elif token in _ROMAN and (tokens[:index], tokens[index + 1 :]) in places:
                result.append(_ROMAN[token])
            elif is_number(token):
                token = token.replace(HYPHEN, "-" if signs_are_usual or before in signed else "")
                parts = _PADDED.fullmatch(token)
                result.append(parts[1] + parts[2] if parts else token)
            else:
                result.append(spelled.get(token, token))
        return tuple(result)

    return rewrite


def _plurals(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """Wolves, Wolf. Among names Martins is no plural, and nor are list_orders and TeslaS."""
    dictionary = knowledge.dictionary
    if has_names(nodes, dictionary):
        return unchanged
    identifiers = (n for n in nodes if is_identifier(n.head.text) or _SUFFIX_S.search(n.head.text))
    fixed = {dictionary.singular(token) for node in identifiers for token in node.tokens}

    def of_word(token: str) -> str:
        return token if (found := dictionary.singular(token)) in fixed else found

    plurals = (token for token in token_counts(nodes) if of_word(token) != token)
    near = {cut: plural for plural in sorted(plurals) for cut in _deletions(plural)}

    def singular(token: str) -> str:
        """Abuesrs loses its ending as Abusers does, and so stays one edit from it."""
        if not token.endswith("s") or dictionary.is_word(token):
            return of_word(token)
        alike = (near[cut] for cut in _deletions(token) if cut in near)
        meant = next((each for each in alike if OSA.distance(token, each) == 1), token)
        stem = Prefix.similarity(meant, of_word(meant))
        found = token.removesuffix(meant[stem:]) + of_word(meant)[stem:]
        return found if token.endswith(meant[stem:]) and not dictionary.is_word(found) else token

    return lambda tokens: tuple(map(singular, tokens))


def _camel_case(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """worksAt, WORKS_AT: capitals part the words of a name that the property also has apart."""
    known = {node.tokens for node in nodes}
    forms: dict[Tokens, Tokens] = {}
    for node in nodes:
        if len(node.tokens) == 1 and _HUMP.search(node.head.text):
            words = tokenize(_HUMP.sub(" ", node.head.text))
            if words in known and "".join(words) == node.tokens[0] and len(words[0]) > 1:
                forms[node.tokens] = words
    return (lambda tokens: forms.get(tokens, tokens)) if forms else unchanged


def _deletions(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word) + 1)]


def _spacing(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """North east, Northeast: two words are one where the property has them both ways."""
    alone = token_counts(nodes)
    apart: Counter[Tokens] = Counter()
    for node in nodes:
        for left, right in pairwise(node.tokens):
            # Short pieces are codes and units: m s is not ms. Nor is "in active" inactive.
            is_pair = is_word(left) and is_word(right) and left not in SMALL_WORDS
            if is_pair and left + right in alone:
                apart[left, right] += node.count * (len((left + right).encode()) > 4)
    forms: dict[Tokens, Tokens] = {}
    for pieces, count in (+apart).most_common():
        whole = "".join(pieces)
        # The commoner form wins, or the one that the dictionary knows more about.
        if count > alone[whole] and not knowledge.dictionary.is_word(whole):
            forms.setdefault((whole,), pieces)
        forms[pieces] = forms.get((whole,), (whole,))
    return (lambda tokens: replace_phrases(tokens, forms.get, 2)) if forms else unchanged


def _combinations(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """Oak/Pine, Pine and oak: order goes only where every part is a value by itself."""
    if vocabularies.has_ratios(nodes, knowledge):
        return unchanged
    ranks = {node.tokens: rank for rank, node in enumerate(nodes) if JOINER not in node.tokens}

    def is_item(part: Tokens) -> bool:
        return part in ranks and not any(map(is_number, part))

    def rewrite(tokens: Tokens) -> Tokens:
        parts = split_parts(tokens) if JOINER in tokens else ()
        if parts and all(map(is_item, parts)):
            return join_parts(sorted(parts, key=ranks.__getitem__))
        return tokens

    return rewrite


# By the reason that their links give. Names come before plurals, for the United States' sake.
_REWRITES: dict[str, Callable[[Sequence[Node], Knowledge], Rewrite]] = {
    "script": _script,
    "lexicon": _lexicon,
    "placeholder": _placeholders,
    "time of day": vocabularies.times_of_day,
    "number": _numbers,
    "standard name": vocabularies.standard_names,
    "legal form": vocabularies.legal_forms,
    "camel case": _camel_case,
    "plural": _plurals,
    "spacing": _spacing,
    "word order or joiner": _combinations,
}
