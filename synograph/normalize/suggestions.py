"""The replacements that are plausible, but not sure enough to make."""

from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from synograph.core.facts import Fact
from synograph.core.synsets import Synset
from synograph.normalize.changes import SuggestedChange
from synograph.normalize.columns import Column
from synograph.normalize.replacements import Matches, replacement


def suggested_changes(column: Column, matches: Matches) -> Iterator[SuggestedChange]:
    """For each synset that the data has, and for each unknown spelling. The rarer gives way."""
    by_id = {synset.id: synset for synset in column.synsets}

    def change(
        values: Sequence[Fact], now: str, other: Synset, probability: float, reasons: Sequence[str]
    ) -> SuggestedChange:
        count = sum(column.values[value] for value in values)
        label = replacement(values[0], other)
        return SuggestedChange(
            values[0].property, now, label, count, probability, ", ".join(reasons)
        )

    found: list[SuggestedChange] = []
    for id, values in map_reduce(matches.sure, lambda value: matches.sure[value].synset.id).items():
        synset = matches.sure[values[0]].synset
        for each in synset.suggestions:
            if (other := by_id.get(each.synset)) and (other.count, other.id) > (synset.count, id):
                now = replacement(values[0], synset)
                found.append(change(values, now, other, each.probability, each.reasons))
    for text, values in map_reduce(matches.unsure, lambda value: value.lexical.strip()).items():
        for other, score in matches.unsure[values[0]]:
            if not other.placeholder:
                found.append(change(values, text, other, *score.shown()))
    return (each for each in found if each.suggestion != each.value)
