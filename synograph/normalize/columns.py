"""The values of one property, beside its synsets: those of the store, or mined on the spot."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from synograph.core.facts import Fact
from synograph.core.properties import PropertyName
from synograph.core.synsets import Link, Synset
from synograph.decisions.decision import Decision
from synograph.mining.resolver import Resolver


@dataclass(frozen=True, kw_only=True)
class Column:
    property: PropertyName
    values: Counter[Fact]
    synsets: Sequence[Synset]
    links: Callable[[Sequence[str]], Sequence[Sequence[Link]]]  # from each key, strongest first
    resolver: Callable[[], Resolver[Synset]]  # made only if some value is in no synset
    decisions: Sequence[Decision] = ()
    categories: Sequence[str] = ()


class Columns(NamedTuple):
    wanted: Sequence[Column]
    passed_over: Mapping[str, str]  # why each of the others is not looked at
