"""Turn groups into synsets: give them their ids, and lists the ids of their parts."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import TypeVar

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Synset, commonest_first
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import Decision
from synograph.graph.pools import unfolded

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
    ids, successors = _assign_ids(
        [_by_node(group) for _, group in owned],
        [_by_node(synset) for own in previous.values() for synset in own],
    )
    synsets = [
        Synset(**vars(group), id=id, property=property)
        for (property, group), id in zip(owned, ids, strict=True)
    ]
    listings = (Constraints(own).listings for own in decided.values())
    corrected = {key: decision.time for own in listings for key, decision in own.items()}
    return with_parts(synsets, corrected), successors


def _assign_ids(
    groups: Sequence[Group], previous: Sequence[Synset]
) -> tuple[list[str], dict[str, str | None]]:
    """Match old and new one to one, those that share most facts first.

    Returns each group's id, and a successor for each id that found no match: the synset that took
    most of its facts, or None if all of them are gone.
    """
    owners = {member.key: synset.id for synset in previous for member in synset.members}
    shared: Counter[tuple[str, int]] = Counter()
    for index, group in enumerate(groups):
        for member in group.members:
            if member.key in owners:
                shared[owners[member.key], index] += member.count

    ids: dict[int, str] = {}
    heirs: dict[str, int] = {}
    kept: set[str] = set()
    for old_id, index in sorted(shared, key=lambda pair: (-shared[pair], pair)):
        heirs.setdefault(old_id, index)
        if index not in ids and old_id not in kept:
            ids[index] = old_id
            kept.add(old_id)

    taken = {synset.id for synset in previous}
    given = [ids.get(index) or _new_id(group, taken) for index, group in enumerate(groups)]
    return given, {id: given[heirs[id]] if id in heirs else None for id in sorted(taken - kept)}


def _new_id(group: Group, taken: set[str]) -> str:
    """Derived from the commonest member, so that two stores built alike agree on their ids."""
    seeds = (f"{group.members[0].key} {attempt}".encode() for attempt in count())
    candidates = (hashlib.blake2b(seed, digest_size=8).hexdigest() for seed in seeds)
    return next(id for id in candidates if id not in taken)


def _by_node(group: G) -> G:
    if not any(member.shares for member in group.members):
        return group
    nodes = (node for member in group.members for node in unfolded(member))
    return replace(group, members=tuple(sorted(nodes, key=commonest_first)))


def with_parts(synsets: Sequence[Synset], corrected: Mapping[str, str]) -> list[Synset]:
    """Members mean the same, so one speaks for all: a curator's, or the commonest that lists.

    `corrected` has the time when a curator last gave each value its parts.
    """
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
