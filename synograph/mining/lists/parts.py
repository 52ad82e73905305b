"""Give the values that are lists their parts, before and after mining."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from synograph.core.facts import Fact, value_key
from synograph.core.synsets import Group, Value, commonest_first
from synograph.mining.lists.separators import Lists
from synograph.mining.pipeline import Mined
from synograph.text.spelling import normalise


def listed_texts(values: Sequence[Value]) -> dict[str, Sequence[str]]:
    """By the key of each value that is a list. An IRI or a typed literal is none."""
    plain = [value for value in values if not value.iri and not value.datatype]
    counts: Counter[str] = Counter()
    for value in plain:
        counts[value.text] += value.count
    lists = dict(Lists(counts))
    return {value.key: lists[value.text] for value in plain if value.text in lists}


def with_parts(
    property: str, values: Sequence[Value], texts: Mapping[str, Sequence[str]]
) -> list[Value]:
    """The values with their `parts`, and after them those parts that no fact has alone.

    `texts` has what each list says, by its key.
    """
    if not texts:
        return list(values)
    ordered = sorted(values, key=commonest_first)
    known: dict[tuple[str, str], Value] = {}
    for value in ordered:
        known.setdefault((value.language, value.text), value)
    spelled: dict[tuple[str, str], Value] = {}
    for value in ordered:
        if not texts.get(value.key):
            spelled.setdefault((value.language, normalise(value.text)), value)

    new: list[Value] = []
    parts: dict[tuple[str, str], str] = {}
    uses = Counter((each.language, text) for each in values for text in texts.get(each.key, ()))
    # The commonest spelling of a part stands for the others, and else one with a capital.
    for language, text in sorted(uses, key=lambda use: (-uses[use], use)):
        spelling = language, normalise(text)
        part = known.get((language, text)) or spelled.get(spelling)
        if not part:
            key = value_key(Fact("", property, text, language=language))
            part = spelled[spelling] = Value(key, text, 0, language)
            new.append(part)
        parts[language, text] = part.key
    return [
        replace(value, parts=tuple(parts[value.language, text] for text in texts[value.key]))
        if value.key in texts
        else value
        for value in values
    ] + new


def for_mining(values: Sequence[Value]) -> list[Value]:
    """A part without facts counts as the rarest value, so that it outweighs none that is real."""
    return [value if value.count else replace(value, count=1) for value in values]


def recounted(mined: Mined, values: Sequence[Value]) -> Mined:
    """Undoes `for_mining`."""
    unseen = {value.key for value in values if not value.count}

    def restored(group: Group) -> Group:
        if not any(each.key in unseen for each in group.members):
            return group
        real = (replace(each, count=0) if each.key in unseen else each for each in group.members)
        return replace(group, members=tuple(sorted(real, key=commonest_first)))

    return replace(mined, groups=list(map(restored, mined.groups))) if unseen else mined
