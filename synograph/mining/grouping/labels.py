"""A group's label and confidence."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from statistics import fmean

import regex

from synograph.core.paths import Edge, surest_tree
from synograph.core.synsets import Group, Link, Value, commonest_first
from synograph.text.abbreviations import initials, shortens
from synograph.text.dictionary import plain_dictionary
from synograph.text.markup import readable, repaired, without_markup

MAX_LABEL_LENGTH = 3000  # a longer text is not searched for markup
MIN_SHARE_OF_LABEL = 0.05  # of the facts, for a text other than the commonest
MAX_SHORT_LETTERS = 5
COMMON_WORD = 4.0  # on the Zipf scale


def label_of(members: Sequence[Value], advised: Collection[str] = ()) -> str:
    """The commonest text, unless a fuller or tidier one is in real use too.

    The `advised` members, known by key, come first among those that could be the label.
    """
    if len(members) == 1:
        return label_text(members[0].text, alone=True)
    counts: Counter[str] = Counter()
    favoured = set()
    for member in members:
        text = label_text(member.text)
        counts[text] += member.count
        if member.key in advised and "\ufffd" not in text:
            favoured.add(text)
    # Of equally common texts, one that is capitalised as a name is.
    commonest, *others = sorted(
        counts,
        key=lambda text: ("\ufffd" in text, -counts[text], text.isupper() or text.islower(), text),
    )
    least = max(2, MIN_SHARE_OF_LABEL * counts.total())
    usual = [commonest, *(text for text in others if counts[text] >= least)]
    better = (
        text
        for text in sorted(usual, key=lambda text: text not in favoured)
        if not any(_is_short_for(text, each) or each == readable(text) != text for each in usual)
    )
    return next(better, commonest)


def label_text(text: str, *, alone: bool = False) -> str:
    """A value that is `alone` spreads its damage to no other, and so is left as it is."""
    if len(text) > MAX_LABEL_LENGTH:
        return text
    return (without_markup(text) if alone else repaired(without_markup(text))) or text


def _is_short_for(text: str, other: str) -> bool:
    short, long = ("".join(filter(str.isalnum, each)).lower() for each in (text, other))
    if len(short) > min(MAX_SHORT_LETTERS, len(long) - 2) or not short.isalpha():
        return False
    words = regex.findall(r"\w+", other.lower())
    if short in initials(words):
        return True
    is_word = len(short) > 2 and plain_dictionary("en").frequency(short) >= COMMON_WORD
    is_marked = text.endswith(".") or (text.isupper() and not is_word)
    return is_marked and short not in words and shortens(short, long)


class Confidence:
    def __init__(self, links: Iterable[Link]) -> None:
        self._leaving: dict[str, list[Edge[None]]] = defaultdict(list)
        for link in links:
            self._leaving[link.source].append(Edge(link.source, link.target, link.weight, None))

    def __call__(self, members: Sequence[Value]) -> float:
        """The mean over the other members of their surest path to the commonest."""
        if len(members) == 1:
            return 1.0
        sureness = dict.fromkeys((member.key for member in members), 0.0)
        inner = [edge for key in sureness for edge in self._leaving[key] if edge.other in sureness]
        sureness[members[0].key] = 1.0
        for edge in surest_tree(inner, members[0].key):
            sureness[edge.other] = sureness[edge.one] * edge.weight
        return round(fmean(sureness[member.key] for member in members[1:]), 3)


def make_group(
    values: Iterable[Value], language: str, confidence: Confidence, advised: Collection[str] = ()
) -> Group:
    members = tuple(sorted(values, key=commonest_first))
    return Group(label_of(members, advised), language, confidence(members), False, members, ())
