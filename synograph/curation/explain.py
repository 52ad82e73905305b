"""Why two values are in one synset, or why they are not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, Protocol

from synograph.core.paths import Edge, surest_path
from synograph.core.synsets import Value
from synograph.curation.published import PublishedProperty
from synograph.decisions.decision import DECIDED, Decision, quoted

MEMBERS_COMPARED = 50  # of each synset, in search of a veto

Cause = Literal[
    "evidence", "decision", "language", "veto", "clustering", "weak evidence", "no evidence"
]


@dataclass(frozen=True)
class Step:
    one: str  # texts
    other: str
    weight: float
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    together: bool
    cause: Cause
    summary: str
    path: list[Step]  # from the first value to the second; if they are apart, it was overruled
    decisions: list[Decision]


class Method(Protocol):
    """What mining makes of two values of one language."""

    threshold: float

    def veto(self, one: Value, other: Value) -> str | None: ...

    def advised_apart(self, one: Value, other: Value) -> bool: ...

    def missing_evidence(self, one: Value, other: Value) -> tuple[Cause, str]:
        """Why no sure link joins them."""


def explain(one: Value, other: Value, published: PublishedProperty, method: Method) -> Explanation:
    synset, far = published.owners[one.key], published.owners[other.key]
    together = synset is far
    path = surest_path(published.inner_edges.get(synset.id, []), one.key, other.key)
    path = path or surest_path(published.edges_within(synset, far), one.key, other.key)
    if together:
        decisions = _deciding(path, published)
        cause: Cause = "decision" if decisions else "evidence"
        why = f"are both in the synset {quoted(synset.label)}."
    else:
        cause, because, decisions = _why_apart(one, other, path, published, method)
        why = f"are apart because {because}"
    values = published.values
    steps = [
        Step(values[a].text, values[b].text, weight, reasons) for a, b, weight, reasons in path
    ]
    summary = f"{quoted(one.text)} and {quoted(other.text)} {why}"
    return Explanation(together, cause, summary, steps, decisions)


def _deciding(
    path: Sequence[Edge[tuple[str, ...]]], published: PublishedProperty
) -> list[Decision]:
    found: list[Decision] = []
    for one, other, _, reasons in path:
        if reasons == (DECIDED,):
            texts = {published.values[key].text.casefold() for key in (one, other)}
            found += published.constraints.chain(one, other) or (
                decision
                for decision in published.constraints.variants
                if decision.text.casefold() in texts
            )
    return list(dict.fromkeys(found))


def _why_apart(
    one: Value,
    other: Value,
    path: Sequence[Edge[tuple[str, ...]]],
    published: PublishedProperty,
    method: Method,
) -> tuple[Cause, str, list[Decision]]:
    ours, theirs = published.owners[one.key], published.owners[other.key]
    detached = published.constraints.detached
    ejection = detached.get(one.key) or detached.get(other.key)
    if decision := published.constraints.obstacle(ours, theirs) or (bool(path) and ejection):
        return "decision", f"of {decision.citation()}.", [decision]
    if ours.language != theirs.language:
        languages = f"{ours.language or 'untagged'} and {theirs.language or 'untagged'}"
        return "language", f"each language is mined by itself, and theirs are {languages}.", []
    if method.advised_apart(one, other):
        return "veto", "the adviser was shown both, and kept them apart.", []
    if veto := method.veto(one, other):
        return "veto", f"of a veto: {veto}.", []
    if not path:
        return *method.missing_evidence(one, other), []
    if (weakest := min(path, key=lambda edge: edge.weight)).weight < method.threshold:
        return "weak evidence", too_weak(weakest.weight, weakest.why, method.threshold), []
    for a, b in product(ours.members[:MEMBERS_COMPARED], theirs.members[:MEMBERS_COMPARED]):
        if veto := method.veto(a, b):
            pair = f"{quoted(a.text)} and {quoted(b.text)}"
            return "veto", f"of a veto between {pair}, which are in their synsets: {veto}.", []
    return "clustering", "the links between their synsets are weaker than those that hold each.", []


def too_weak(probability: float, reasons: Sequence[str], threshold: float) -> str:
    why = f" ({', '.join(reasons)})" if reasons else ""
    return (
        f"the evidence is too weak: the probability is {probability:.2f}{why}, "
        f"and a merge takes {threshold:.2f}."
    )
