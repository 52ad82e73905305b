"""The links between synsets that still await an answer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from synograph.core.synsets import Link, Suggestion, Synset
from synograph.decisions.constraints import Constraints

MAX_SHOWN = 20  # with a synset, which every read of it carries. The review queue has them all.


def open_suggestions(
    links: Iterable[Link], owners: Mapping[str, Synset], constraints: Constraints
) -> Iterator[Link]:
    """The likeliest for each two synsets, the likeliest first. `owners` are by members' keys."""
    seen = set()
    for link in sorted(links, key=lambda link: (-link.weight, link.source, link.target)):
        one, other = owners[link.source], owners[link.target]
        pair = frozenset((one.id, other.id))
        if len(pair) == 2 and pair not in seen:
            seen.add(pair)
            is_settled = (
                one.placeholder
                or other.placeholder
                or one.id in other.parts
                or other.id in one.parts
                or constraints.obstacle(one, other)
            )
            if not is_settled:
                yield link


def with_suggestions(
    synsets: Sequence[Synset], links: Iterable[Link], constraints: Constraints
) -> list[Synset]:
    owners = {value.key: synset for synset in synsets for value in synset.members}
    texts = {value.key: value.text for synset in synsets for value in synset.members}
    found: dict[str, list[Suggestion]] = defaultdict(list)
    for link in open_suggestions(links, owners, constraints):
        for own, far in ((link.source, link.target), (link.target, link.source)):
            other = owners[far]
            found[owners[own].id].append(
                Suggestion(other.id, other.label, texts[own], texts[far], link.weight, link.reasons)
            )
    return [
        replace(each, suggestions=tuple(found[each.id][:MAX_SHOWN])) if each.id in found else each
        for each in synsets
    ]
