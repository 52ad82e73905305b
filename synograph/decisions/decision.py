"""What a curator has decided. It names values by identity, so it outlasts synsets and facts."""

import json
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal, NamedTuple, Self

from pydantic import Field

from synograph.core.digests import digest
from synograph.core.errors import InputError
from synograph.core.facts import MAX_NAME_BYTES, Fact, local_name, value_key
from synograph.core.settings import SettingsGroup
from synograph.core.synsets import Value
from synograph.mining.lists.separators import MAX_PARTS

MAX_TEXT_LENGTH = 300
VALUES_IN_SUMMARY = 4
DECIDED = "decision"  # the reason on a link that a decision has made

Kind = Literal[
    "join",
    "separate",
    "eject",
    "label",
    "approve",
    "ignore",
    "variant",
    "reject-expression",
    "reject-simile",
    "categorical",
    "not-categorical",
    "pool",
    "parts",
]
MARKS: tuple[Kind, ...] = ("categorical", "not-categorical")
BONDS: tuple[Kind, ...] = ("join", "approve")
NAMES: tuple[Kind, ...] = ("label", "variant")  # these are about a synset, which a value stands for
BEFORE_MINING: tuple[Kind, ...] = (*MARKS, "pool", "parts")  # these change what is mined


class _Form(NamedTuple):
    """How a kind of decision reads, and the parts that it must have."""

    summary: str
    values: int = 0
    or_more: bool = False
    text: bool = False
    simile: bool = False


_FORMS: dict[Kind, _Form] = {
    "join": _Form("join {listed}", values=2, or_more=True),
    "separate": _Form("separate {0} from {1}", values=2),
    "eject": _Form("eject {0} from the synset of {1}", values=2),
    "label": _Form("label the synset of {0} as {text}", values=1, text=True),
    "approve": _Form("approve the synset of {values}", values=1, or_more=True),
    "ignore": _Form("ignore {0}", values=1),
    "variant": _Form("add {text} as a variant of {0}", values=1, text=True),
    "reject-expression": _Form("reject the expression {text}", text=True),
    "reject-simile": _Form("reject the simile {simile}", simile=True),
    "categorical": _Form("mark {property} as categorical"),
    "not-categorical": _Form("mark {property} as not categorical"),
    "pool": _Form("pool {property} with {pooled}"),
    "parts": _Form("have {0} list {parts}", values=1),
}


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
class Decision:
    id: str = field(init=False)  # from what it says, so that all stores agree on it
    property: str = ""  # an IRI; a simile has none
    kind: Kind
    values: tuple[Term, ...] = ()
    text: str = ""  # a label, a variant or an expression
    simile: tuple[str, ...] = ()  # tenor, attribute and vehicle; an empty tenor stands for any
    others: tuple[str, ...] = ()  # the IRIs of the properties that a pool adds to `property`
    parts: tuple[str, ...] = ()  # the texts that a value lists; none if it is no list
    author: str
    time: str = field(default_factory=lambda: timestamp(datetime.now(UTC)))

    def __post_init__(self) -> None:
        self._check_parts()
        self._check_texts()
        keys = self.value_keys() if self.kind == "eject" else sorted(self.value_keys())
        # The latest label or parts count, so setting earlier ones again is a new decision.
        moment = self.time if self.kind in ("label", "parts") else ""
        about = sorted((self.property, *self.others)) if self.others else self.property
        content = (self.kind, about, keys, self.text, self.simile, moment, *self.parts)
        object.__setattr__(self, "id", digest(content, 6))

    def within(self, leader: str) -> Self:
        """As it binds the pool that this property leads. It keeps its id."""
        if self.kind == "pool" or leader == self.property:
            return self
        moved = copy(self)
        object.__setattr__(moved, "property", leader)
        return moved

    def value_keys(self) -> list[str]:
        return [term.key(self.property) for term in self.values]

    def summary(self) -> str:
        names = [quoted(term.text[:MAX_TEXT_LENGTH]) for term in self.values[:VALUES_IN_SUMMARY]]
        more = len(self.values) - len(names)
        parts = [*names, f"{more:,} more"] if more else names
        return _FORMS[self.kind].summary.format(
            *names,
            values=", ".join(names) + (f" and {more:,} more" if more else ""),
            listed=" and ".join([", ".join(parts[:-1]), *parts[-1:]]),
            text=quoted(self.text),
            simile=quoted("{} as {} as {}".format(*self.simile).strip()) if self.simile else "",
            property=local_name(self.property),
            pooled=", ".join(map(local_name, self.others)),
            parts=", ".join(map(quoted, self.parts)) or "nothing",
        )

    def mentions(self, words: str) -> bool:
        """Whether each of the words is somewhere in it, in any case."""
        said = (self.summary(), self.text, *(term.text for term in self.values))
        about = (local_name(self.property), self.author, self.time[:10], self.id)
        text = " ".join((*said, *about)).casefold()
        return all(word in text for word in words.casefold().split())

    def citation(self) -> str:
        return f"decision {self.id} ({self.summary()}, by {self.author} on {self.time[:10]})"

    def _check_parts(self) -> None:
        form = _FORMS[self.kind]
        values = max(len(self.values), form.values) if form.or_more else form.values
        for name, given, needed in (
            ("`property`", int(bool(self.property)), int(not form.simile)),
            ("`values`", len(self.values), values),
            ("`text`", int(bool(self.text.strip())), int(form.text)),
            ("words in `simile`", len(self.simile), 3 * form.simile),
            ("`others`", len(self.others), max(len(self.others), 1) * (self.kind == "pool")),
            ("`parts`", len(self.parts), len(self.parts) * (self.kind == "parts")),
            ("`author`", int(bool(self.author.strip())), 1),
        ):
            if given != needed:
                raise InputError(f"A {self.kind} decision has {needed} {name}, not {given}.")
        if not all(self.simile[1:]):
            raise InputError("A simile needs an attribute and a vehicle.")
        if len({self.property, *self.others}) <= len(self.others) or not all(self.others):
            raise InputError("A pool needs two or more different properties.")
        if len(self.parts) > MAX_PARTS or not all(map(str.strip, self.parts)):
            raise InputError(f"A value may list {MAX_PARTS} parts at most, and none that is empty.")

    def _check_texts(self) -> None:
        texts = (self.text, self.author, *self.simile, *self.parts)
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
