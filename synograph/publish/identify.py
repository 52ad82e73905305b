"""Turn groups into synsets: give them their ids, and lists the ids of their parts."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Synset, commonest_first
from synograph.decisions.decision import Decision
from synograph.graph.pools import unfolded
from synograph.publish.ids import assign_ids

G = TypeVar("G", bound=Group)


def identify(
    groups: Mapping[PropertyName, Sequence[Group]],
    previous: Mapping[str, Sequence[Synset]],
    decided: Mapping[str, Sequence[Decision]],
) -> tuple[list[Synset], dict[str, str | None]]:
    """Returns the synsets, and the successor of each id that they retire.

    Ids follow facts across properties, so that they last when a pool forms or is undone.
    """
    owned = [(property, group) for property, own in groups.items() for group in own]
    matched, successors = assign_ids(
        PropertyName("", ""),
        [_by_node(group) for _, group in owned],
        [_by_node(synset) for own in previous.values() for synset in own],
    )
    synsets = [
        Synset(**vars(group), id=match.id, property=property)
        for (property, group), match in zip(owned, matched, strict=True)
    ]
    corrected = _corrected(decision for own in decided.values() for decision in own)
    return with_parts(synsets, corrected), successors


def _by_node(group: G) -> G:
    if not any(member.shares for member in group.members):
        return group
    nodes = (node for member in group.members for node in unfolded(member))
    return replace(group, members=tuple(sorted(nodes, key=commonest_first)))


def _corrected(decisions: Iterable[Decision]) -> dict[str, str]:
    """When a curator last gave each value its parts."""
    listings = (each for each in decisions if each.kind == "parts")
    return {each.value_keys()[0]: each.time for each in sorted(listings, key=lambda d: d.time)}


def with_parts(synsets: Sequence[Synset], corrected: Mapping[str, str]) -> list[Synset]:
    """Members mean the same, so one speaks for all: a curator's, or the commonest that lists."""
    owners = {member.key: synset for synset in synsets for member in synset.members}

    def listed(synset: Synset) -> Collection[str]:
        speakers = [each for each in synset.members if each.parts or each.key in corrected]
        if synset.placeholder or not speakers:
            return ()
        speaker = max(speakers, key=lambda member: corrected.get(member.key, ""))
        parts = (owners[key] for key in speaker.parts if key in owners)
        ids = dict.fromkeys(part.id for part in parts if not part.placeholder)
        return () if synset.id in ids else ids  # "Grass/Turf" is Grass, and no list

    return [
        replace(synset, parts=tuple(ids)) if (ids := listed(synset)) else synset
        for synset in synsets
    ]
