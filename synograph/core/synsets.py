"""Values, the links between them, and the synsets that they form."""

from dataclasses import dataclass

from synograph.core.digests import digest
from synograph.core.properties import PropertyName


@dataclass(frozen=True, slots=True)
class Share:
    """The facts that one property of a pool has of a value, and their own value's key."""

    property: str  # an IRI
    key: str
    count: int


@dataclass(frozen=True, slots=True)
class Kind:
    """That a value or a synset is a kind of another."""

    of: str  # the broader value's key, or the broader synset's id
    probability: float
    reason: str


@dataclass(frozen=True, slots=True)
class Value:
    key: str
    text: str
    count: int  # facts that have this value; 0 for a part that is only ever listed
    language: str = ""
    iri: str = ""
    datatype: str = ""
    norm: str = ""  # what lookups compare; set by mining
    parts: tuple[str, ...] = ()  # the keys of the values that it lists
    kinds: tuple[Kind, ...] = ()  # the values that mining takes it for a kind of
    shares: tuple[Share, ...] = ()  # empty unless a pool's other properties have it


@dataclass(frozen=True, slots=True)
class Link:
    """Evidence that two values, named by key, mean the same. It points at the commoner one.

    Between two synsets it is a suggestion.
    """

    source: str
    target: str
    weight: float
    reasons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Expression:
    """A way to write a synset's meaning that the graph does not hold."""

    text: str
    score: float
    origin: str
    norm: str
    source: str = ""  # the key of the member that it was made from, where that is known


@dataclass(frozen=True)
class Group:
    """A synset that has no id yet."""

    label: str
    language: str
    confidence: float
    placeholder: bool  # its members stand for a missing value
    members: tuple[Value, ...]  # in the order of commonest_first
    expressions: tuple[Expression, ...]  # in the order of best_first

    @property
    def count(self) -> int:
        return sum(member.count for member in self.members)

    @property
    def version(self) -> str:
        """Changes when its members do."""
        return digest(sorted(member.key for member in self.members), 6)


@dataclass(frozen=True, slots=True)
class Suggestion:
    """Another synset that may mean the same. Nothing follows from it until it is confirmed."""

    synset: str  # the other's id
    label: str  # the other's
    value: str  # the text of our member that comes nearest to it
    other: str  # and the text of its member
    probability: float
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Synset(Group):
    id: str
    property: PropertyName  # of a pool, its leader
    parts: tuple[str, ...] = ()  # the ids of the synsets that it lists
    suggestions: tuple[Suggestion, ...] = ()  # the likeliest first
    broader: tuple[Kind, ...] = ()  # the synsets directly above it, in the order of their ids


def commonest_first(value: Value) -> tuple[int, str, str]:
    return -value.count, value.text, value.key


def best_first(expression: Expression) -> tuple[float, str]:
    return -expression.score, expression.text
