from hypothesis import given
from hypothesis import strategies as st

from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Value
from synograph.publish.ids import identify

PROPERTY = PropertyName("p", "p")
COUNTS = dict(zip("abcdefgh", (50, 20, 9, 5, 5, 2, 1, 1), strict=True))


def build(partition, previous=()):
    members = (tuple(Value(key, key, COUNTS[key]) for key in sorted(keys)) for keys in partition)
    groups = [Group(each[0].text, "", 1.0, False, each, ()) for each in members]
    return identify({PROPERTY: groups}, {PROPERTY.iri: previous}, {})


def test_in_a_merge_the_id_with_more_facts_lives_and_the_other_points_at_it():
    (big, small), _ = build(["a", "bc"])
    (merged,), successors = build(["abc"], [big, small])
    assert merged.id == big.id
    assert successors == {small.id: big.id}


def test_in_a_split_the_id_follows_most_of_the_facts():
    (whole,), _ = build(["abc"])
    (small, big), successors = build(["bc", "a"], [whole])
    assert big.id == whole.id != small.id
    assert not successors


def test_an_id_whose_values_are_all_gone_has_no_successor():
    before, _ = build(["a", "b"])
    assert build(["a"], before)[1] == {before[1].id: None}


partitions = st.dictionaries(st.sampled_from(sorted(COUNTS)), st.integers(0, 3)).map(
    lambda owner: [[key for key in owner if owner[key] == n] for n in set(owner.values())]
)


@given(st.lists(partitions, min_size=2, max_size=4))
def test_ids_are_unique_and_each_old_one_is_kept_or_retired(history):
    before = []
    for partition in history:
        after, successors = build(partition, before)
        old, new = {each.id for each in before}, {each.id for each in after}
        assert len(new) == len(after)
        assert old - new == successors.keys()
        assert set(successors.values()) <= new | {None}
        before = after
