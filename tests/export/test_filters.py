from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import InputError
from synograph.export.filters import SynsetFilter
from tests.export.synsets import stores, synset


@given(stores(), st.randoms())
def test_the_order_does_not_depend_on_counts(synsets, chance):
    def order(synsets):
        return [[member.key for member in each.members] for each in SynsetFilter().apply(synsets)]

    def recounted(each):
        members = [replace(member, count=chance.randint(1, 9)) for member in each.members]
        return replace(each, members=tuple(sorted(members, key=lambda member: -member.count)))

    later = sorted(map(recounted, synsets), key=lambda each: (each.property.iri, -each.count))
    assert order(later) == order(synsets)


@pytest.mark.parametrize(
    ("selection", "labels"),
    [
        (SynsetFilter(), ["common", "Doubtful", "rare"]),
        (SynsetFilter(min_count=3), ["common", "Doubtful"]),
        (SynsetFilter(min_confidence=0.9), ["common", "rare"]),
    ],
)
def test_filters_take_or_leave_whole_synsets(selection, labels):
    synsets = [
        synset("p", "rare"),
        synset("p", "Doubtful", "b", confidence=0.5),
        synset("p", "common", "a", confidence=0.9, generated=["made"]),
    ]
    selected = list(selection.apply(synsets))
    assert [each.label for each in selected] == labels
    assert (len(selected[0].members), selected[0].expressions) == (2, ())


@pytest.mark.parametrize("confidence", [90, -1, float("nan")])
def test_a_confidence_out_of_range_is_refused(confidence):
    with pytest.raises(InputError, match="from 0 to 1"):
        SynsetFilter(min_confidence=confidence)
