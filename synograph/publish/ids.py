"""Carry synset ids from one build to the next."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from itertools import count

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Synset


def assign_ids(
    property: PropertyName, groups: Sequence[Group], previous: Sequence[Synset]
) -> tuple[list[Synset], dict[str, str | None]]:
    """Match old and new one to one, those that share most facts first.

    Returns the synsets, and a successor for each id that found no match: the synset that took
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
    synsets = [
        Synset(**vars(group), id=ids.get(index) or _new_id(group, taken), property=property)
        for index, group in enumerate(groups)
    ]
    retired = sorted(taken - kept)
    return synsets, {id: synsets[heirs[id]].id if id in heirs else None for id in retired}


def _new_id(group: Group, taken: set[str]) -> str:
    """Derived from the commonest member, so that two stores built alike agree on their ids."""
    seeds = (f"{group.members[0].key} {attempt}".encode() for attempt in count())
    candidates = (hashlib.blake2b(seed, digest_size=8).hexdigest() for seed in seeds)
    return next(id for id in candidates if id not in taken)
