"""Choose what takes the place of each value of one property."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from synograph.core.facts import Fact, display_name, value_key
from synograph.core.synsets import Link, Synset, Value
from synograph.decisions.kinds.members import Barrier
from synograph.mining.resolver import Option
from synograph.normalize.columns import Column

_WEB_ADDRESS = re.compile(r"https?://\S+")  # all that tells an IRI in a table

PLACEHOLDER = "left as a placeholder"


class Found(NamedTuple):
    synset: Synset
    score: float
    member: Value | None  # unless the graph lacks the spelling


class Outcome(NamedTuple):
    texts: tuple[str, ...]  # none if the value fits none of the user's categories
    reason: str
    confidence: float


class Matches(NamedTuple):
    sure: dict[Fact, Found]
    unsure: dict[Fact, list[Option[Synset]]]  # for spellings that no synset holds


def find_synsets(column: Column, *, exact: bool = False) -> Matches:
    """The synset that holds each value, or else the one that `resolve` finds for its spelling."""
    values, synsets = column.values, column.synsets
    holders: dict[str, list[Found]] = defaultdict(list)
    for synset in synsets:
        for member in synset.members:
            holders[member.iri or member.text].append(Found(synset, 1.0, member))

    def holding(value: Fact) -> Iterator[Found]:
        own = holders.get(value.lexical) or holders.get(value.lexical.strip(), [])
        return (each for each in own if _speaks(each.synset, value))

    found = {value: held for value in values if (held := next(holding(value), None))}
    # An unknown IRI names something else, however it is spelled.
    unseen = [value for value in values if value not in found and not reads_as_iri(value)]
    unsure = {}
    if synsets and unseen and not exact:
        resolver = column.resolver()
        texts = [value.lexical.strip() for value in unseen]
        counts = [values[value] for value in unseen]
        barred = {frozenset(t.text for t in e.values) for e in Barrier.among(column.decisions)}
        for value, text, options in zip(
            unseen, texts, resolver.options(texts, counts), strict=True
        ):
            unsure[value] = [
                each
                for each in options
                if _speaks(each.synset, value)
                and not (barred and any({text, m.text} in barred for m in each.synset.members))
            ]
            if match := resolver.sure(unsure[value]):
                found[value] = Found(match.synset, match.score, None)
                del unsure[value]
    return Matches(found, unsure)


def reason(found: Found, links: Mapping[str, Sequence[Link]]) -> str:
    """Why the value is in its synset. `links` are by member, the strongest first."""
    if not found.member:
        return "resolved"
    texts = {member.key: member.text for member in found.synset.members}
    within = (link for link in links.get(found.member.key, ()) if link.target in texts)
    best = min(within, key=lambda link: texts[link.target] != found.synset.label, default=None)
    return ", ".join(best.reasons) if best else "label"


def _speaks(synset: Synset, value: Fact) -> bool:
    """A literal keeps its tag, so it must not get a label of another language."""
    language = value.language.partition("-")[0]
    return not language or synset.language in ("", language)


def reads_as_iri(fact: Fact) -> bool:
    return fact.is_iri or bool(_WEB_ADDRESS.fullmatch(fact.lexical.strip()))


def mined_value(fact: Fact, count: int) -> Value:
    """What a load would make of it."""
    text, iri = fact.lexical.strip(), fact.lexical.strip() if reads_as_iri(fact) else ""
    key = value_key(fact._replace(lexical=text, is_iri=bool(iri)))
    return Value(key, display_name(iri) if iri else text, count, fact.language, iri, fact.datatype)


def replacement(fact: Fact, synset: Synset) -> str:
    """The label, unless that would change the value's kind.

    An IRI stays an IRI, and a typed literal valid for its type. So each becomes a member of its
    own kind: the one that reads as the label, or else the commonest.
    """
    if reads_as_iri(fact):
        forms = {member: iri for member in synset.members if (iri := _iri(member, fact))}
    elif fact.datatype:
        forms = {each: each.text for each in synset.members if each.datatype == fact.datatype}
    else:
        usable = synset.label.strip() and not _WEB_ADDRESS.fullmatch(synset.label)
        return synset.label.strip() if usable else fact.lexical
    best = min(forms, key=lambda member: member.text != synset.label, default=None)
    return forms[best] if best else fact.lexical


def _iri(member: Value, fact: Fact) -> str:
    if member.iri:
        return "" if member.iri.startswith("_:") else member.iri
    # A literal was never checked, so it may stand for a literal only.
    return member.text if not fact.is_iri and _WEB_ADDRESS.fullmatch(member.text) else ""
