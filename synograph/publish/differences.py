"""How a property's synsets differ from those that it had before."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from synograph.core.synsets import Synset
from synograph.graph.pools import node_keys

Change = Literal["new", "merged", "split", "gone", "changed"]


@dataclass(frozen=True)
class Difference:
    kind: Change  # "changed" is a synset that keeps its id, but not its members or its label
    property: str  # an IRI
    id: str
    label: str
    other: str | None  # the label that it was merged into, was split from, or had before
    added: list[str]  # members, by text
    removed: list[str]


@dataclass(frozen=True)
class Changes:
    """Numbers of synsets."""

    new: int = 0
    merged: int = 0
    split: int = 0
    gone: int = 0
    changed: int = 0

    @classmethod
    def of(cls, kinds: Iterable[Change]) -> Self:
        return cls(**Counter[str](kinds))


def differences(
    before: Sequence[Synset], after: Sequence[Synset], successors: Mapping[str, str | None]
) -> Iterator[Difference]:
    old, new = ({synset.id: synset for synset in synsets} for synsets in (before, after))
    owners = {key: synset for synset in before for key in _node_keys(synset)}
    for synset in after:
        if previous := old.get(synset.id):
            if (synset.members, synset.label) == (previous.members, previous.label):
                continue
            added, removed = _texts(synset, previous), _texts(previous, synset)
            renamed = previous.label if previous.label != synset.label else None
            if added or removed or renamed is not None:
                yield _difference("changed", synset, renamed, added, removed)
        else:
            origin = next((owners[key] for key in _node_keys(synset) if key in owners), None)
            kind: Change = "split" if origin else "new"
            yield _difference(kind, synset, origin.label if origin else None, _texts(synset), [])
    for id, successor in successors.items():
        heir = new[successor].label if successor else None
        yield _difference("merged" if successor else "gone", old[id], heir, [], _texts(old[id]))


def _difference(
    kind: Change, synset: Synset, other: str | None, added: list[str], removed: list[str]
) -> Difference:
    return Difference(kind, synset.property.iri, synset.id, synset.label, other, added, removed)


def _texts(synset: Synset, without: Synset | None = None) -> list[str]:
    shared = set(_node_keys(without) if without else ())
    return [member.text for member in synset.members if shared.isdisjoint(node_keys(member))]


def _node_keys(synset: Synset) -> list[str]:
    """These stay the same when a pool forms or is undone."""
    return [key for member in synset.members for key in node_keys(member)]
