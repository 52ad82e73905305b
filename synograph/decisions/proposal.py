"""Turn what a curator asks into a decision, or say why it makes no sense as things stand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import combinations

from rapidfuzz import fuzz, process

from synograph.core.errors import InputError, NotFoundError
from synograph.core.properties import PropertyName
from synograph.core.synsets import Synset, Value, commonest_first
from synograph.decisions.constraints import ClashError, Constraints
from synograph.decisions.decision import Decision, Kind, Term, quoted, timestamp
from synograph.text.spelling import normalise

MIN_SUGGESTION_SCORE = 70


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


class Proposals:
    def __init__(
        self, iri: str, values: ValueFinder, standing: Sequence[Decision], author: str
    ) -> None:
        self._iri = iri
        self._values = values
        self._standing = standing
        self._author = author
        self._time = timestamp(datetime.now(UTC))  # one for all that are made together

    def join(self, *names: str) -> Decision:
        values = list(map(self._values.find, names))
        distinct = list(dict.fromkeys(values))
        decision = self._decision("join", *(distinct if len(distinct) > 1 else values[:2]))
        # A value can leave its synset to obey a separation. Whole synsets cannot.
        synsets = filter(None, map(self._values.synsets.get, dict.fromkeys(names)))
        sides = [[value.key for value in synset.members] for synset in synsets]
        constraints = Constraints(self._standing)
        for pair in combinations(sides if constraints.barriers else (), 2):
            if barrier := constraints.barrier(*pair):
                raise ClashError(decision, [barrier])
        return decision

    def separate(self, one: str, other: str) -> Decision:
        return self._decision("separate", self._values.find(one), self._values.find(other))

    def eject(self, name: str, leaving: str | None = None) -> Decision:
        """`leaving` names a member that stays, where not all the others do."""
        value = self._values.find(name)
        if leaving:
            return self._decision("eject", value, self._values.find(leaving))
        rest = [each for each in self._values.synset(value).members if each.key != value.key]
        if not rest:
            raise InputError(f"{quoted(value.text)} is alone in its synset already.")
        # Naming a member that it is bound to brings the contradiction to light.
        bound = Constraints(self._standing).bound
        left = max(rest, key=lambda each: bound.together(each.key, value.key))
        return self._decision("eject", value, left)

    def label(self, name: str, text: str) -> Decision:
        return self._decision("label", self._values.find(name), text=text)

    def approve(self, name: str) -> Decision:
        return self._decision("approve", *self._values.synset(self._values.find(name)).members)

    def ignore(self, name: str) -> Decision:
        return self._decision("ignore", self._values.find(name))

    def variant(self, name: str, text: str) -> Decision:
        value = self._values.find(name)
        decision = self._decision("variant", value, text=text)
        own, norm, folded = self._values.synset(value), normalise(text), decision.text.casefold()
        for synset in self._values.synsets.values():
            for member in synset.members:
                if member.text.casefold() == folded or (member.norm == norm and synset is not own):
                    remedy = (
                        "It is in that synset already" if synset is own else "Join them instead"
                    )
                    raise InputError(f"The graph has the value {quoted(member.text)}. {remedy}.")
        return decision

    def reject_expression(self, text: str) -> Decision:
        decision = self._decision("reject-expression", text=text)
        known = [each.text for each in self._standing if each.kind == decision.kind]
        known += (each.text for one in self._values.synsets.values() for each in one.expressions)
        for spelled in known:
            if spelled.casefold() == decision.text.casefold():
                return self._decision("reject-expression", text=spelled)
        raise NotFoundError(f"No synset of that property has the expression {quoted(text)}.")

    def parts(self, name: str, parts: Sequence[str]) -> Decision:
        value = self._values.find(name)
        if not value.count:
            raise InputError(f"No fact has {quoted(value.text)}. Correct the value that lists it.")
        if value.text in parts:
            raise InputError(f"{quoted(value.text)} cannot be a part of itself.")
        texts = tuple(dict.fromkeys(map(str.strip, parts)))
        return replace(self._decision("parts", value), parts=texts)

    def mark(self, categorical: bool) -> Decision:
        return self._decision("categorical" if categorical else "not-categorical")

    def _decision(self, kind: Kind, *values: Value, text: str = "") -> Decision:
        terms = tuple(map(Term.of, values))
        if kind in ("label", "variant", "reject-expression") and not text.strip():
            raise InputError("The text cannot be empty.")
        return Decision(
            property=self._iri,
            kind=kind,
            values=terms,
            text=text.strip(),
            author=self._author,
            time=self._time,
        )
