from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from synograph.advice.answers import Answer
from synograph.advice.consensus import weigh
from synograph.advice.questions import Block
from synograph.core.synsets import Link, Value

KEYS = "abcdefg"  # the commonest first


def answer(grouping, model="sage", **more):
    """`"ab c"` was shown three values, and joined two."""
    keys = tuple(dict.fromkeys(grouping.replace(" ", "")))
    groups = tuple(tuple(group) for group in grouping.split() if len(group) > 1)
    return Answer(Block("urn:p", keys, keys), model, groups, **more)


def advice(*answers, present=KEYS):
    values = [Value(key, key.upper(), 9 - KEYS.index(key)) for key in present]
    answers = [answer(each) if isinstance(each, str) else each for each in answers]
    return weigh(answers, values, {"sage", "seer"})


def pairs(links):
    return {link.target + link.source for link in links}


def test_an_answer_joins_and_splits():
    given = advice("ac b")
    assert given.same == [Link("c", "a", 0.97, ("advised by sage",))]
    assert (set(given.different), given.unsure) == ({("a", "b"), ("b", "c")}, [])


def test_blocks_that_agree_join_through_the_values_that_they_share():
    given = advice("ac b", answer("cd b", "seer"))
    assert {(link.source, link.reasons) for link in given.same} == {
        ("c", ("advised by sage", "advised by seer")),
        ("d", ("advised by seer",)),
    }


def test_a_tie_is_for_the_curator():
    given = advice("ab", "a b")
    assert (given.same, list(given.different), pairs(given.unsure)) == ([], [], {"ab"})


def test_no_chain_breaks_a_tie():
    assert pairs(advice("ab", "a b", "ac", "bc").same) == set()


def test_a_value_that_two_groups_claim_joins_neither():
    given = advice("ad be", "ac", "bc")
    assert (pairs(given.same), pairs(given.unsure)) == ({"ad", "be"}, {"ac", "bc"})
    assert ("a", "b") in given.different


def test_a_value_that_one_answer_puts_in_two_groups_joins_neither():
    given = advice("ac bc de")
    assert (pairs(given.same), pairs(given.unsure)) == ({"de"}, {"ac", "bc"})


def test_a_block_that_joins_everything_is_outvoted_on_the_values_that_it_shares():
    given = advice("ac b", "ac bd", "abce")
    assert pairs(given.same) == {"ac", "bd"}
    assert pairs(given.unsure) == {"ab", "ae", "be"}


def test_an_untrusted_model_only_suggests_what_no_trusted_one_has_settled():
    given = advice("a b", answer("abc d", "dunce", labels=("b",), placeholders=("d",)))
    assert given.unsure == [Link("c", "a", 0.5, ("advised by dunce",))]
    assert (given.same, list(given.different)) == ([], [("a", "b")])
    assert not (given.labels or given.placeholders)


def test_labels_and_placeholders_go_by_the_majority():
    given = advice(
        answer("abc d e", labels=("c",), placeholders=("d", "e")),
        answer("abc d e", labels=("c",), placeholders=("d",)),
        answer("abc d e", labels=("b",)),
    )
    assert (given.labels, list(given.placeholders)) == ({"c": "C"}, ["d"])


def test_a_group_outlives_the_value_that_held_it_together():
    assert pairs(advice("ab", "ac", present="bc").same) == {"bc"}


ANSWERS = st.lists(st.dictionaries(st.sampled_from(KEYS), st.integers(0, 2)), max_size=6)


@given(ANSWERS, st.randoms())
def test_no_chain_joins_what_most_answers_keep_apart_in_any_order(placings, random):
    groupings = [
        " ".join("".join(key for key in each if each[key] == place) for place in range(3))
        for each in placings
    ]
    given = advice(*groupings)
    random.shuffle(groupings)
    assert advice(*groupings) == given

    margins = Counter()
    for each in placings:
        for one, other in combinations(sorted(each), 2):
            margins[one, other] += 1 if each[one] == each[other] else -1
    assert set(given.different) == {pair for pair in margins if margins[pair] < 0}
    head = {link.source: link.target for link in given.same}
    assert all(head.get(one, one) != head.get(other, other) for one, other in given.different)
