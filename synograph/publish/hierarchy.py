"""Put synsets under their broader ones: by the decisions first, and then as mining suggests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from synograph.core.paths import reachable
from synograph.core.synsets import Kind, Synset
from synograph.decisions.constraints import Constraints
from synograph.decisions.decision import DECIDED


def with_broader(synsets: Sequence[Synset], constraints: Constraints) -> list[Synset]:
    """No edge closes a cycle, and no chain of mined ones undoes a `not-broader`."""
    ids = {value.key: each.id for each in synsets if not each.placeholder for value in each.members}
    barred = [(ids[n], ids[b]) for n, b in constraints.not_broader if n in ids and b in ids]
    above: dict[str, dict[str, Kind]] = defaultdict(dict)
    for key, kind in _surest_first(synsets, constraints):
        narrow, broad = ids.get(key), ids.get(kind.of)
        if narrow and broad and broad not in above[narrow]:
            higher = {broad, *reachable(above, broad)}
            is_barred = kind.reason != DECIDED and any(
                top in higher and narrow in (low, *reachable(above, low)) for low, top in barred
            )
            if narrow not in higher and not is_barred:
                above[narrow][broad] = replace(kind, of=broad)

    def direct(id: str) -> tuple[Kind, ...]:
        implied = {far for near in above[id] for far in reachable(above, near)}
        own = sorted(above[id].items())
        return tuple(kind for broad, kind in own if broad not in implied or kind.reason == DECIDED)

    return [
        replace(each, broader=direct(each.id)) if above.get(each.id) else each for each in synsets
    ]


def _surest_first(
    synsets: Sequence[Synset], constraints: Constraints
) -> Iterator[tuple[str, Kind]]:
    """Each with the key of its narrower value."""
    yield from ((narrow, Kind(broad, 1.0, DECIDED)) for narrow, broad in constraints.broader)
    mined = ((v.key, kind) for synset in synsets for v in synset.members for kind in v.kinds)
    yield from sorted(mined, key=lambda each: (-each[1].probability, each[0], each[1].of))
