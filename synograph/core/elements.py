"""The nodes and relationships of a user's property graph, and how their properties are named."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeGuard

LABELS, TYPES = "neo4j:label", "neo4j:type"  # the properties that have the graph's own names
CLEAN_SUFFIX = "_clean"
SCHEMES = tuple(f"{name}{tls}://" for name in ("bolt", "neo4j") for tls in ("", "+s", "+ssc"))

# Its id, its labels or its one type, and some of its keys with their values.
Element = tuple[str, Sequence[str], Sequence[tuple[str, Any]]]


class Edit(NamedTuple):
    """Of one element. A value of None stands for a key that it does not have."""

    is_node: bool
    id: str
    expected: dict[str, Any]  # nothing is written unless it still has these
    new: dict[str, Any]


class PropertyGraph(Protocol):
    address: str
    id: str  # of the database, under whatever address
    size: int  # in nodes and relationships

    def elements(
        self, properties: Collection[str], *, of_nodes: bool, with_clean: bool = False
    ) -> Iterator[Element]:
        """With their texts and lists of texts: at least those of the properties, or else all.

        `with_clean` adds what each has under the clean key of such a property, of any type.
        """


def is_address(source: object) -> TypeGuard[str]:
    return isinstance(source, str) and source.lower().startswith(SCHEMES)


def property_name(label: str, key: str) -> str:
    """A node without labels has the label ''."""
    return f"{label}.{key}"


def readings(property: str) -> Iterator[tuple[str, str]]:
    """Each label and key that it may stand for, since either may hold a dot."""
    return ((property[:at], property[at + 1 :]) for at, each in enumerate(property) if each == ".")
