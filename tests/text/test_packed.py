import pickle

from hypothesis import given
from hypothesis import strategies as st

from synograph.text.packed import PackedGroups, TermIndex

TERMS = st.text('aAb"é\0', max_size=2)


@given(st.lists(st.lists(TERMS, max_size=4).map(tuple), max_size=30), TERMS)
def test_packed_groups_and_their_index_answer_as_lists_do(groups, term):
    packed = PackedGroups(groups)
    assert list(packed) == [packed[number] for number in range(len(packed))] == groups
    index = pickle.loads(pickle.dumps(TermIndex(packed, str.lower)))
    assert index(term) == [n for n, group in enumerate(groups) if term in map(str.lower, group)]
