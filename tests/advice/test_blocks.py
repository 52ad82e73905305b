from random import Random

from hypothesis import given
from hypothesis import strategies as st

from synograph.advice.blocks import COMMONEST, SIZE, lay_out, together

SHORT = dict.fromkeys(range(1000), 1)


@given(st.integers(2, 400), st.floats(0, 1), st.integers(), st.sampled_from([1, 2.5, 15]))
def test_each_new_node_is_asked_about_once_beside_the_commonest(size, share, seed, longest):
    random = Random(seed)
    nodes = sorted(random.sample(range(size + 9), size))  # the others are too long to show
    new = {node for node in nodes if random.random() < share}
    chances = {(a, random.randrange(a)): random.random() for a in 3 * list(range(1, size + 9))}
    places = {node: random.choice([1, 1, 1, longest]) for node in nodes}
    layouts = lay_out(places, new, chances)
    assert sorted(node for layout in layouts for node in layout.subjects) == sorted(new)
    for shown, subjects in layouts:
        assert subjects
        assert len(set(shown)) == len(shown) <= sum(map(places.get, shown)) <= SIZE
        assert {*subjects, *nodes[: int(COMMONEST / longest)]} <= set(shown) <= set(nodes)


def test_good_candidates_meet_however_far_apart_their_counts_are():
    chances = {(node + 500, node): 0.9 for node in range(500)}
    chances |= {(node + 1, node): 0.1 for node in range(999)}
    layouts = lay_out(SHORT, set(range(1000)), chances)
    assert len(layouts) <= 1000 / 50
    for node in range(500):
        assert any({node, node + 500} <= set(layout.shown) for layout in layouts)


def test_a_new_node_meets_its_old_candidates():
    ((shown, subjects),) = lay_out(SHORT, {500}, {(500, 300): 0.4, (900, 500): 0.2})
    assert subjects == [500]
    assert {300, 900} <= set(shown)


@given(st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), max_size=200))
def test_each_pair_to_confirm_meets_in_a_block(pairs):
    blocks = together(pairs, SHORT)
    assert all(len(block) <= SIZE for block in blocks)
    assert all(any(set(pair) <= set(block) for block in blocks) for pair in pairs)
