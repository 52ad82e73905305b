"""What a new decision is made from: its property's values and decisions, and its author."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import PropertyName
from synograph.core.synsets import Synset, Value, commonest_first
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import Decision, Term, quoted, timestamp

MIN_SUGGESTION_SCORE = 70

D = TypeVar("D", bound=Decision)


class ValueFinder:
    """A property's published values and, if one is not among them, those that await a build."""

    def __init__(
        self, property: PropertyName, synsets: Sequence[Synset], loaded: Callable[[], list[Value]]
    ) -> None:
        self.property = property
        self._loaded = loaded
        self.synsets = {synset.id: synset for synset in synsets}
        self._published = [value for synset in synsets for value in synset.members]
        self._by_key = {value.key: value for value in self._published}
        self.owners = {value.key: synset for synset in synsets for value in synset.members}

    def find(self, name: str) -> Value:
        """By its text, its IRI, its key or as in N-Triples. A synset's id names its commonest."""
        if name in self.synsets:
            return self.synsets[name].members[0]
        if name in self._by_key:
            return self._by_key[name]
        found = _named(name, self._published) or _named(name, self._loaded())
        if not found:
            raise NotFoundError(
                f"{self.property.name} has no value {quoted(name)}.{self._hint(name)}"
            )
        if len({self.owners[each.key].id if each.key in self.owners else "" for each in found}) > 1:
            choices = " or ".join(Term.of(value).written() for value in found)
            raise InputError(f"Several values have the text {quoted(name)}. Write {choices}.")
        return found[0]

    def published(self, name: str) -> Value:
        value = self.find(name)
        self.synset(value)
        return value

    def synset(self, value: Value) -> Synset:
        if value.key not in self.owners:
            raise InputError(
                f"{quoted(value.text)} is in no synset yet. "
                f"`synograph build --property {self.property.name}` mines it."
            )
        return self.owners[value.key]

    def require(self, versions: Collection[str]) -> None:
        """Refuse to go on unless these versions of synsets are still published."""
        if versions and not {each.version for each in self.synsets.values()}.issuperset(versions):
            raise NotFoundError("A synset's members have changed since it was read. Read it again.")

    def held_by(self, iri: str) -> set[str]:
        """The keys of the values that one property of the pool has, or lists."""
        return self._held[iri]

    def home(self, values: Sequence[Value]) -> str:
        """The first property of the pool that has them all, or else the leader."""
        keys = {value.key for value in values}
        return next((iri for iri, own in self._held.items() if keys <= own), self.property.iri)

    @cached_property
    def _held(self) -> dict[str, set[str]]:
        held: dict[str, set[str]] = defaultdict(set, {self.property.iri: set()})
        for value in sorted(self._published, key=commonest_first):
            own = [self.property.iri] if value.count else []
            for iri in [share.property for share in value.shares] or own:
                held[iri].update([value.key, *value.parts])
        return held

    def _hint(self, name: str) -> str:
        texts = [value.text for value in sorted(self._published, key=commonest_first)]
        closest = process.extractOne(
            name, texts, scorer=fuzz.ratio, processor=str.lower, score_cutoff=MIN_SUGGESTION_SCORE
        )
        return f" Did you mean {quoted(closest[0])}?" if closest else ""


def _named(name: str, values: Sequence[Value]) -> list[Value]:
    found = [value for value in values if name in (value.text, value.key, value.iri or None)]
    if not found and name.startswith(('"', "<")):
        found = [value for value in values if Term.of(value).written() == name]
    return sorted(found, key=commonest_first)


class Curator(NamedTuple):
    """Who decides, and how."""

    name: str
    is_replacing: bool = False  # the decisions that a new one contradicts
    request_id: str = ""  # by which a repeated request finds what it made before


class Proposal:
    """A kind's `propose` takes one, and makes the decision or says why it makes no sense now."""

    def __init__(self, values: ValueFinder, standing: Sequence[Decision], curator: Curator) -> None:
        self.values = values
        self.standing = standing
        self._common = {
            "author": curator.name,
            "request_id": curator.request_id,
            "time": timestamp(datetime.now(UTC)),  # one for all that are made together
        }

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints(self.standing)

    def make(self, kind: type[D], *values: Value, **fields: Any) -> D:
        """In a pool it is about a property that has the values, so that it outlasts the pool."""
        fields = {"property": self.values.home(values), **self._common, **fields}
        return kind(values=tuple(map(Term.of, values)), **fields).within(self.values.property.iri)
