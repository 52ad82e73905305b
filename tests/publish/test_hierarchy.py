from hypothesis import given
from hypothesis import strategies as st

from synograph.core.paths import reachable
from synograph.core.properties import PropertyName
from synograph.core.synsets import Kind, Synset, Value
from synograph.decisions.constraints import Constraints
from synograph.publish.hierarchy import with_broader

PAIRS = st.lists(st.tuples(*[st.sampled_from("abcdef")] * 2), max_size=12)


def synset(key, mined):
    kinds = tuple(Kind(broad, 0.9, "mined") for narrow, broad in mined if narrow == key)
    members = (Value(key, key, 1, kinds=kinds),)
    return Synset(key, "", 1, False, members, (), key, PropertyName("p", "p"))


@given(PAIRS, PAIRS)
def test_there_is_no_cycle_no_shortcut_and_no_way_around_a_decision(mined, barred):
    constraints = Constraints([])
    constraints.not_broader += barred
    synsets = with_broader([synset(key, mined) for key in "abcdef"], constraints)
    above = {each.id: [kind.of for kind in each.broader] for each in synsets}
    for id, direct in above.items():
        assert id not in reachable(above, id)
        assert not any(set(direct) & reachable(above, each) for each in direct)
    assert not any(broad in reachable(above, narrow) for narrow, broad in barred)
