"""What a curator has decided. It names values by identity, so it outlasts synsets and facts."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from operator import attrgetter
from sys import maxsize
from typing import ClassVar, NamedTuple, Self

from pydantic import Field

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.core.facts import MAX_NAME_BYTES, Fact, local_name, value_key
from synograph.core.settings import SettingsGroup
from synograph.core.synsets import Synset, Value

MAX_TEXT_LENGTH = 300
VALUES_IN_SUMMARY = 4
MAX_REPLACEMENTS = 20  # in a row, that undoing can take back
DECIDED = "decision"  # the reason on a link that a decision has made

Bounds = tuple[int, int]  # the least and the most
NONE, ONE, TWO = (0, 0), (1, 1), (2, 2)


def at_least(least: int) -> Bounds:
    return least, maxsize


class Form(NamedTuple):
    """How many of each field a kind of decision has."""

    property: Bounds = ONE
    values: Bounds = NONE
    text: Bounds = NONE
    simile: Bounds = NONE
    others: Bounds = NONE
    parts: Bounds = NONE
    author: Bounds = ONE


@dataclass(frozen=True)
class Term:
    """A value as the facts write it, whether or not the store has it now."""

    text: str
    language: str = ""
    datatype: str = ""
    iri: str = ""  # if set, `text` is only its name at the time

    @classmethod
    def of(cls, value: Value) -> Self:
        return cls(value.text, value.language, value.datatype, value.iri)

    def key(self, property: str) -> str:
        lexical = self.iri or self.text
        return value_key(Fact("", property, lexical, bool(self.iri), self.language, self.datatype))

    def written(self) -> str:
        """As in N-Triples, which tells apart two values that have one text."""
        if self.iri:
            return f"<{self.iri}>"
        suffix = f"@{self.language}" if self.language else self.datatype and f"^^<{self.datatype}>"
        return quoted(self.text) + suffix


@dataclass(frozen=True, kw_only=True)
class Decision(ABC):
    """The fields of all kinds. Each kind is a subclass, in `decisions.kinds`."""

    form: ClassVar[Form]
    is_ordered: ClassVar[bool] = False  # whether the order of its values matters
    latest_counts: ClassVar[bool] = False  # then making an earlier one again is a new decision
    calls_for_build: ClassVar[bool] = False  # whether it changes what is mined
    shapes_pools: ClassVar[bool] = False
    is_revisable: ClassVar[bool] = False  # whether its author can simply decide otherwise

    id: str = field(init=False)  # from what it says, so that all stores agree on it
    property: str = ""  # an IRI; a simile has none
    kind: str = field(init=False)  # each subclass sets its own
    values: tuple[Term, ...] = ()
    text: str = ""  # a label, a variant or an expression
    simile: tuple[str, ...] = ()  # tenor, attribute and vehicle; an empty tenor stands for any
    others: tuple[str, ...] = ()  # the IRIs of the properties that a pool adds to `property`
    parts: tuple[str, ...] = ()  # the texts that a value lists; none if it is no list
    author: str
    time: str = field(default_factory=lambda: timestamp(datetime.now(UTC)))
    # The store keeps these two, and an export does not.
    replaced: tuple["Decision", ...] = field(default=(), compare=False, repr=False)
    request_id: str = field(default="", compare=False, repr=False)

    _leader = ""  # see `within`

    def __post_init__(self) -> None:
        self._check_form()
        self.check()
        self._check_texts()
        keys = self.value_keys() if self.is_ordered else sorted(self.value_keys())
        moment = self.time if self.latest_counts else ""
        about = sorted(self.properties()) if self.others else self.property
        content = (self.kind, about, keys, self.text, self.simile, moment, *self.parts)
        object.__setattr__(self, "id", digest(content, 6))

    @classmethod
    def among(cls, decisions: Iterable["Decision"]) -> list[Self]:
        """Those of this kind."""
        return [decision for decision in decisions if isinstance(decision, cls)]

    @abstractmethod
    def summary(self) -> str:
        """The decision in words, as an order."""

    def for_browser(self) -> dict[str, object]:
        """What its node holds for Neo4j Browser alone, which can run nothing but Cypher."""
        return {"summary": self.summary()}

    def check(self) -> None:  # noqa: B027 (most kinds need no more than their form)
        """Refuse what its form allows but makes no sense."""

    def narrowed(self, keys: Collection[str]) -> Self | None:
        """What it says of these values alone, if anything."""
        return self if all(key in keys for key in self.value_keys()) else None

    def for_part(self, keys: Collection[str], owners: Mapping[str, Synset]) -> Self | None:
        """What it means for a property of its pool that has only these values, if anything."""
        return self.narrowed(keys)

    def stems_from(self, other: "Decision") -> bool:
        """Whether it is the other, perhaps narrowed or moved to another property."""
        act = attrgetter("kind", "text", "parts", "author", "time")
        # A label's time tells it from all others, and its copy may name another member.
        is_among = self.latest_counts or set(self.values) <= set(other.values)
        return act(self) == act(other) and is_among

    def revises(self, other: "Decision") -> bool:
        return self.is_revisable and other.is_revisable and self.author == other.author

    def in_place_of(self, other: "Decision") -> Self:
        """The same, but undoing it brings the other back."""
        replaced = {each.id: each for each in (*self.replaced, other._recent(MAX_REPLACEMENTS - 1))}
        return replace(self, replaced=tuple(replaced.values())).within(self._leader)

    def moved_to(self, property: str) -> Self:
        return replace(self, property=property, request_id="")

    def about(self, *values: Term) -> Self:
        """The same, of other values."""
        return replace(self, values=values).within(self._leader)

    def within(self, leader: str) -> Self:
        """As it binds the pool that this property leads: only the keys of its values differ."""
        bound = copy(self)
        object.__setattr__(bound, "_leader", leader)
        return bound

    def properties(self) -> tuple[str, ...]:
        return self.property, *self.others

    def value_keys(self) -> list[str]:
        return [term.key(self._leader or self.property) for term in self.values]

    def names(self) -> list[str]:
        """Its values for a summary: the first few in quotes, and then how many more there are."""
        names = [quoted(term.text[:MAX_TEXT_LENGTH]) for term in self.values[:VALUES_IN_SUMMARY]]
        more = len(self.values) - len(names)
        return [*names, f"{more:,} more"] if more else names

    def mentions(self, words: str) -> bool:
        """Whether each of the words is somewhere in it, in any case."""
        said = (self.summary(), self.text, *(term.text for term in self.values))
        about = (local_name(self.property), self.author, self.time[:10], self.id)
        text = " ".join((*said, *about)).casefold()
        return all(word in text for word in words.casefold().split())

    def citation(self) -> str:
        return f"decision {self.id} ({self.summary()}, by {self.author} on {self.time[:10]})"

    def _recent(self, depth: int) -> Self:
        """With only so many replacements behind it."""
        kept = self.replaced if depth else ()
        return replace(self, replaced=tuple(each._recent(depth - 1) for each in kept))

    def _check_form(self) -> None:
        for name, (least, most) in self.form._asdict().items():
            content = getattr(self, name)
            given = int(bool(content.strip())) if isinstance(content, str) else len(content)
            if not least <= given <= most:
                needed = least if given < least else most
                raise InputError(f"A {self.kind} decision has {needed} `{name}`, not {given}.")

    def _check_texts(self) -> None:
        texts = (self.text, self.author, self.request_id, *self.simile, *self.parts)
        if max(map(len, texts)) > MAX_TEXT_LENGTH:
            raise InputError(f"A decision's texts may have {MAX_TEXT_LENGTH} characters at most.")
        try:
            "".join((*texts, self.property, *self.others, *map(Term.written, self.values))).encode()
        except UnicodeError:
            raise InputError("A decision's texts must be valid Unicode.") from None
        if len(self.property.encode()) > MAX_NAME_BYTES:
            raise InputError(f"A property's IRI may have {MAX_NAME_BYTES:,} bytes at most.")
        if len(set(self.value_keys())) < len(self.values):
            raise InputError(f"Cannot {self.summary()}: they are the same value.")


def timestamp(moment: datetime) -> str:
    """Text that sorts as the moments do."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def oldest_first(decision: Decision) -> tuple[str, str]:
    return decision.time, decision.id


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class CurationSettings(SettingsGroup):
    """Who decides."""

    heading = "Curation settings"

    author: str | None = Field(
        None, description="Record decisions under this name. The default is your login name."
    )
