from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mining.fit import local_miner
from synograph.core.properties import PropertyName
from synograph.core.synsets import Kind, Link, Value
from synograph.mining.advice import Ballot
from synograph.mining.consensus.consensus import Consensus

# a, b and c are common. The scorer is sure of a and t, and n and o are vetoed.
VALUES = {
    "a": ("Asphalt", 200),
    "b": ("Qxb", 100),
    "c": ("Zrkc", 50),
    "d": ("Wvd", 3),
    "e": ("Jjme", 2),
    "f": ("Ykpf", 1),
    "n": ("Lane 1", 1),
    "o": ("Lane 2", 1),
    "t": ("Asphallt", 1),
}


@cache
def analysed():
    miner = local_miner(fast=True)
    values = [Value(key, *each) for key, each in VALUES.items()]
    return miner, *miner.analyse(PropertyName("urn:p", "surface"), values)


def ballot(grouping, model="sage", **more):
    """`"ab c"` was shown three values, and joined two. With a `?`, it is a confirmation."""
    words = grouping.strip("?").split()
    groups = tuple(tuple(group) for group in words if len(group) > 1)
    keys = tuple(dict.fromkeys("".join(words)))
    return Ballot(model, keys, groups=groups, confirmation=grouping.count("?"), **more)


def advice(answers):
    return [ballot(each) if isinstance(each, str) else each for each in answers]


def agreed(*answers):
    miner, analysis = analysed()
    return Consensus(analysis, advice(answers), miner.threshold)


def mined(*answers):
    miner, analysis = analysed()
    return miner.group(analysis, advice(answers))


def groups(*answers):
    found = ("".join(sorted(m.key for m in each.members)) for each in mined(*answers).groups)
    return " ".join(sorted(each for each in found if each[1:]))


def pairs(links):
    return {"".join(sorted(link.source + link.target)) for link in links}


@pytest.mark.parametrize(
    ("answers", "expected", "lacks"),
    [
        (["bd"], "at", [1]),
        (["bd e", "bd f"], "at", [1]),  # first answers are not independent
        (["bd", "bd?"], "at bd", []),
        (["bd", "b d?"], "at", [1]),
        (["bd", "b d?", "bd?"], "at bd", []),
        (["bd", "b d?", "b d?"], "at", []),
        (["at"], "at", []),
        (["a t"], "", [1]),
        (["a t", "at?"], "at", []),
        (["a t", "a t?"], "", []),
        ([ballot("a t", idle=True)], "at", []),
        (["no"], "at", [2]),
        (["no", "no?"], "at", [1]),
        (["no", "no?", "no?"], "at no", []),
        (["no", "no?", "n o?", "no?"], "at", []),
        (["bc"], "at", [2]),
        (["bc d", "bc d?", "bc e?"], "at", [1]),  # d or e may be an instruction
        (["bc d", "bc d?", "bc?"], "at bc", []),
        (["bc d", "bc d?", "b c?"], "at", []),
        (["bd", "bd?", "cd", "cd?"], "at bd", [1]),  # no rare value is a bridge
        (["bd cd", "bd cd?"], "at", []),
        (["bd", ballot("bd?", rash=True)], "at", [1]),
        (["bd", *[ballot("bd?", rash=True)] * 3], "at", []),
    ],
    ids=str,
)
def test_a_join_needs_the_agreement_that_its_risk_calls_for(answers, expected, lacks):
    assert groups(*answers) == expected
    assert [claim.lacks for claim in agreed(*answers).open] == lacks


def test_what_is_not_confirmed_is_suggested():
    assert Link("d", "b", 0.5, ("advised by sage",)) in mined("bd e").links
    assert "bd" in pairs(mined("bde", "be d?", "be d?").links)
    assert "at" in pairs(mined("a t").links) - pairs(mined("a t", "a t?").links)


def test_a_link_names_the_models_that_backed_it():
    (link,) = agreed("bd", ballot("bd?", "seer"), ballot("b e", "other")).same.values()
    assert link == Link("d", "b", 0.97, ("advised by sage", "advised by seer"))


def test_two_slips_do_not_merge_two_groups():
    assert groups("bde cf", "be cdf?", "bd cef?", "bde cf?") == "at bde cf"
    assert groups("bdf c", "bd cf?", "bd cf?") == "at bd cf"


def test_one_huge_group_is_set_aside():
    given = agreed("abcdeft")
    assert len(given.set_aside) == 1
    assert not (given.same or given.apart or given.unsure or given.open)


def test_many_broken_vetoes_are_set_aside():
    miner, _ = analysed()
    values = [Value(key, f"Gate {number}", 1) for number, key in enumerate("abcdefghij")]
    (analysis,) = miner.analyse(PropertyName("urn:p", "gate"), values)
    assert Consensus(analysis, advice(["ab cd ef gh i j"]), miner.threshold).set_aside
    assert not Consensus(analysis, advice(["ab c d e f g h"]), miner.threshold).set_aside

    codes = [Value(key, f"{key * 3}:{number}", 1) for number, key in enumerate("bcdfghjklm")]
    (analysis,) = miner.analyse(PropertyName("urn:p", "code"), codes)
    assert not Consensus(analysis, advice(["bcdfg h j k l m"]), miner.threshold).set_aside


def test_an_untrusted_model_only_suggests_what_no_trusted_one_has_settled():
    dunce = ballot("bcd a t", "dunce", trusted=False, placeholders=("e",))
    given = agreed("b c", dunce, dunce._replace(confirmation=1))
    assert pairs(given.unsure.values()) == {"bd"}
    assert not (given.same or given.open or given.placeholders)
    assert groups(dunce) == "at"


def test_a_placeholder_needs_a_second_answer_too():
    first, second = (ballot(each, placeholders=("d",)) for each in ("b d", "b d?"))
    assert not any(group.placeholder for group in mined(first).groups)
    assert agreed(first).open
    assert [each.label for each in mined(first, second).groups if each.placeholder] == ["Wvd"]


@pytest.mark.parametrize(("advised", "label"), [("c", "Zrkc"), ("f", "Qxb")])
def test_an_advised_label_must_be_in_real_use(advised, label):
    answers = [ballot(each, labels=(advised,)) for each in ("bcf", "bcf?", "bc?")]
    assert [each.label for each in mined(*answers).groups if len(each.members) == 3] == [label]


def test_a_broader_value_needs_the_same_agreement():
    first, second = (ballot(each, broader=(("d", "b"), ("c", "b"))) for each in ("b c d", "b c d?"))
    assert not agreed(first).kinds and len(agreed(first).open) == 2
    kinds = {m.key: m.kinds for each in mined(first, second).groups for m in each.members}
    assert (kinds["d"], kinds["c"]) == ((Kind("b", 0.97, "advised by sage"),), ())
    assert not agreed(first, second, "b d?", "b d?").kinds
    assert len(agreed(first, second, ballot("b c?", broader=(("c", "b"),))).kinds) == 2


PLACINGS = st.dictionaries(st.sampled_from(list(VALUES)), st.integers(0, 2))


@settings(deadline=None)
@given(st.lists(st.tuples(PLACINGS, st.booleans()), max_size=6), st.randoms())
def test_no_first_answer_is_final_and_order_does_not_matter(placings, random):
    answers = [
        " ".join("".join(key for key in each if each[key] == place) for place in range(3))
        + "?" * confirms
        for each, confirms in placings
    ]
    found = groups(*answers)
    random.shuffle(answers)
    assert groups(*answers) == found
    assert groups(*(each.strip("?") for each in answers)) in ("at", "")
