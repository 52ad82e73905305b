"""Mined groups and decisions written by hand, with values known by their texts."""

from itertools import count

from synograph.core.synsets import Link, Value
from synograph.decisions.decision import Term
from synograph.decisions.kinds import KINDS
from synograph.mining.grouping.labels import Confidence, make_group
from synograph.mining.pipeline import Mined
from synograph.text.spelling import normalise

IRI = "urn:surface"
_moments = count()


def key(text):
    return Term(text).key(IRI)


def mined(*groups, links=()):
    """A group is a list of texts, the commonest first. A link is (text, text, weight)."""
    links = [Link(key(one), key(other), weight, ("test",)) for one, other, weight in links]
    members = [
        [Value(key(text), text, 100 - at, norm=normalise(text)) for at, text in enumerate(group)]
        for group in groups
    ]
    return Mined([make_group(each, "en", Confidence(links)) for each in members], links)


def decision(kind, *texts, text=""):
    values = tuple(map(Term, texts))
    time = f"2030-01-01T00:00:00.{next(_moments):09}Z"
    return KINDS[kind](property=IRI, values=values, text=text, author="test", time=time)


def parts(result):
    return sorted(sorted(value.text for value in group.members) for group in result.groups)
