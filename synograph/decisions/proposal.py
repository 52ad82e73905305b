"""What a new decision is made from: its property's values and decisions, and its author."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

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
        self._property = property
        self._loaded = loaded
        self.synsets = {synset.id: synset for synset in synsets}
        self._published = [value for synset in synsets for value in synset.members]
        self._by_key = {value.key: value for value in self._published}
        self._owners = {value.key: synset for synset in synsets for value in synset.members}

    def find(self, name: str) -> Value:
        """By its text, its IRI, its key or as in N-Triples. A synset's id names its commonest."""
        if name in self.synsets:
            return self.synsets[name].members[0]
        if name in self._by_key:
            return self._by_key[name]
        found = _named(name, self._published) or _named(name, self._loaded())
        if not found:
            raise NotFoundError(
                f"{self._property.name} has no value {quoted(name)}.{self._hint(name)}"
            )
        if (
            len({self._owners[each.key].id if each.key in self._owners else "" for each in found})
            > 1
        ):
            choices = " or ".join(Term.of(value).written() for value in found)
            raise InputError(f"Several values have the text {quoted(name)}. Write {choices}.")
        return found[0]

    def published(self, name: str) -> Value:
        value = self.find(name)
        self.synset(value)
        return value

    def synset(self, value: Value) -> Synset:
        if value.key not in self._owners:
            raise InputError(
                f"{quoted(value.text)} is in no synset yet. "
                f"`synograph build --property {self._property.name}` mines it."
            )
        return self._owners[value.key]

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


class Proposal:
    """A kind's `propose` takes one, and makes the decision or says why it makes no sense now."""

    def __init__(
        self, iri: str, values: ValueFinder, standing: Sequence[Decision], author: str
    ) -> None:
        self.values = values
        self.standing = standing
        self._iri = iri
        self._author = author
        self._time = timestamp(datetime.now(UTC))  # one for all that are made together

    @cached_property
    def constraints(self) -> Constraints:
        return Constraints(self.standing)

    def make(self, kind: type[D], *values: Value, **fields: Any) -> D:
        terms = tuple(map(Term.of, values))
        return kind(
            property=self._iri, values=terms, author=self._author, time=self._time, **fields
        )
