"""Rewrites by a standard vocabulary, for a property in which enough of the values fit one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from synograph.mining.knowledge import Knowledge
from synograph.mining.nodes import Node, Rewrite, unchanged
from synograph.text import standards
from synograph.text.spelling import JOINER, Tokens, join_parts, split_parts, tokenize
from synograph.text.standard_names import Meaning, key_of

VALUES_READ = 200  # the commonest, by which a vocabulary is recognised
MIN_ENTRIES = 3
MIN_SHARE = 0.25  # of the facts, or of those values
MIN_CODES, MIN_SHARE_OF_CODES = 4, 0.8  # of the values, where there are codes and no names
MIN_SHARE_OF_COMPANIES = 0.03
LONGEST_LEGAL_FORM = 3

Entry = tuple[str, str]  # a vocabulary, and an id in it

_TIME = re.compile(r"(\d\d?)(?:[:.](\d\d))?(?::00)? ?(?:([ap]) ?m)?")


def recognised(nodes: Sequence[Node], knowledge: Knowledge) -> list[str]:
    """The vocabularies that the property uses, the one that fits best first."""
    read = [node for node in nodes[:VALUES_READ] if not node.placeholder]
    keys = [(node, key_of(node.tokens), key_of(split_parts(node.tokens)[0])) for node in read]
    native, foreign = knowledge.standards.native(knowledge.language), knowledge.standards.foreign
    fitting: dict[str, list[Node]] = defaultdict(list)
    named: dict[str, set[str]] = defaultdict(set)
    for node, whole, first in keys:
        for meaning in native.get(whole) or native.get(first) or foreign(whole):
            fitting[meaning.vocabulary].append(node)
            if not meaning.is_code or meaning.vocabulary in (standards.CURRENCY, standards.UNIT):
                named[meaning.vocabulary].add(meaning.entry)
    facts = sum(node.count for node in read)
    shares = {
        name: (sum(node.count for node in fitting[name]) / facts, len(fitting[name]) / len(read))
        for name, entries in named.items()
        if len(entries) >= MIN_ENTRIES
    }
    fit = (name for name, share in shares.items() if max(share) >= MIN_SHARE)
    # French, German and Dutch are languages before they are demonyms.
    return sorted(fit, key=lambda name: (-sum(shares[name]), name != standards.LANGUAGE, name))


def has_ratios(nodes: Sequence[Node], knowledge: Knowledge) -> bool:
    """Whether a slash divides, as in km/h and USD/EUR."""
    has_lists = any(JOINER in node.tokens for node in nodes)
    return has_lists and not {standards.CURRENCY, standards.UNIT}.isdisjoint(
        recognised(nodes, knowledge)
    )


def standard_names(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """USA, United States, Estados Unidos: each becomes the commonest name of its entry."""
    vocabularies = recognised(nodes, knowledge)
    if not vocabularies:
        return unchanged
    native, foreign = knowledge.standards.native(knowledge.language), knowledge.standards.foreign

    def may_mean(text: str, meaning: Meaning) -> bool:
        """A foreign name that is an English word too: Brasil is Brazil, but Island no Iceland."""
        keys = (key_of(tokenize(each)) for each in knowledge.dictionary.synonyms(text))
        is_word = knowledge.dictionary.is_word(text)
        return not is_word or any(meaning in native.get(key, ()) for key in keys)

    def meanings(part: Tokens) -> list[Meaning]:
        key = key_of(part)
        found = [each for each in native.get(key, ()) if each.vocabulary in vocabularies]
        if not found:
            abroad = (each for each in foreign(key) if each.vocabulary in vocabularies)
            found = [each for each in abroad if may_mean(" ".join(part), each)]
        return sorted(found, key=lambda each: (each.is_code, vocabularies.index(each.vocabulary)))

    usual: dict[Entry, Tokens] = {}
    for part in (part for node in nodes for part in (node.tokens, *split_parts(node.tokens))):
        for vocabulary, entry, is_code in meanings(part)[:1]:
            if not is_code:
                usual.setdefault((vocabulary, entry), part)

    def renamed(part: Tokens) -> Tokens | None:
        found = meanings(part)
        if found and not found[0].is_code:
            return usual.get(found[0][:2], part)
        # A code stands for an entry that the property names, and for nothing if it names two.
        names = [usual[each[:2]] for each in found if each[:2] in usual]
        return names[0] if len(names) == 1 else None

    return lambda tokens: (
        renamed(tokens) or join_parts([renamed(p) or p for p in split_parts(tokens)]) or tokens
    )


class StandardIndex:
    """Finds USA by "United States", which no rewrite learns from a property that has only codes."""

    def __init__(self, nodes: Sequence[Node], knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._native = knowledge.standards.native(knowledge.language)
        self._nodes: dict[Entry, list[Node]] = defaultdict(list)
        fitting: Counter[str] = Counter()
        for node in nodes:
            for vocabulary, entry, _ in self._native.get(key_of(node.tokens), ()):
                self._nodes[vocabulary, entry].append(node)
                fitting[vocabulary] += 1
        # DE, GA and IN are countries and states alike, so one vocabulary must fit best.
        (best, most), (_, second), *_ = [*fitting.most_common(2), ("", 0), ("", 0)]
        is_coded = most > second and most >= max(MIN_CODES, MIN_SHARE_OF_CODES * len(nodes))
        self._sure = recognised(nodes, knowledge)[:1] or [best] * is_coded

    def named_like(self, node: Node) -> Iterator[tuple[Node, bool]]:
        """The nodes that name what this one does, each with whether that is sure."""
        key, knowledge = key_of(node.tokens), self._knowledge
        meanings = self._native.get(key, [])
        if self._sure and not meanings and not knowledge.dictionary.is_word(node.text):
            meanings = [m for m in knowledge.standards.foreign(key) if m.vocabulary in self._sure]
        for vocabulary, entry, is_code in meanings:
            found = self._nodes.get((vocabulary, entry), [])
            is_sure = vocabulary in self._sure and not is_code and len(found) == 1
            yield from ((each, is_sure) for each in found)


def times_of_day(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """9 pm, 21:00. Without am or pm, 9:00 may be either, and stays as it is."""

    def parsed(tokens: Tokens) -> re.Match[str] | None:
        found = _TIME.fullmatch(" ".join(tokens))
        return found if found and int(found[1]) <= (12 if found[3] else 23) else None

    def rewrite(tokens: Tokens) -> Tokens:
        if not (found := parsed(tokens)):
            return tokens
        hour, minute, half = found.groups()
        if half:
            return f"{int(hour) % 12 + 12 * (half == 'p')}:{minute or '00'}", "o'clock"
        is_plain = minute and (hour[0] == "0" or int(hour) > 12)
        return (f"{int(hour)}:{minute}", "o'clock") if is_plain else tokens

    times = [found for node in nodes[:VALUES_READ] if (found := parsed(node.tokens))]
    is_clock = any(found[3] for found in times) and 2 * len(times) > len(nodes[:VALUES_READ])
    return rewrite if is_clock else unchanged


def legal_forms(nodes: Sequence[Node], knowledge: Knowledge) -> Rewrite:
    """Acme Inc., Acme. Where there is an Acme Ltd as well, they may be different firms."""

    def split(tokens: Tokens) -> tuple[Tokens, frozenset[str]]:
        for length in range(min(LONGEST_LEGAL_FORM, len(tokens) - 1), 0, -1):
            # After a joiner, an adjective is an item of a list: Acme / Private.
            is_item = tokens[-2] == JOINER and knowledge.dictionary.is_adjective(tokens[-1])
            if (kinds := _legal_forms().get(tokens[-length:])) and not is_item:
                return join_parts(split_parts(tokens[:-length])), kinds
        return tokens, frozenset()

    firms: dict[Tokens, frozenset[str]] = {}
    endings: Counter[str] = Counter()
    for node in nodes:
        name, kinds = split(node.tokens)
        if kinds:
            firms[name] = firms.get(name, kinds) & kinds
            endings[node.tokens[-1]] += 1
    # Several forms, and most of them more than initials that might be a state's.
    telling = [count for ending, count in endings.items() if len(ending) > 2]
    if len(telling) < 2 or sum(telling) < max(MIN_ENTRIES, MIN_SHARE_OF_COMPANIES * len(nodes)):
        return unchanged

    def rewrite(tokens: Tokens) -> Tokens:
        name, kinds = split(tokens)
        return name if kinds & firms.get(name, kinds) else tokens

    return rewrite


@cache
def _legal_forms() -> dict[Tokens, frozenset[str]]:
    kinds: dict[Tokens, set[str]] = defaultdict(set)
    for term, kind in standards.legal_forms():
        kinds[tokenize(term)].add(kind)
    return {tokens: frozenset(each) for tokens, each in kinds.items()}
