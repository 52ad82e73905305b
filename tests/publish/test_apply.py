from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import ContradictionError
from synograph.core.synsets import Expression
from synograph.decisions.constraints import refuse_contradictions
from synograph.publish.apply import apply_decisions, without_decisions
from tests.curation.cases import decision, key, mined, parts

PAVING = mined(
    ["Asphalt", "Bitumen", "asphalt", "bitumen"],
    ["Tarmac", "tarmac"],
    links=[
        ("asphalt", "Asphalt", 0.99),
        ("bitumen", "Bitumen", 0.99),
        ("Bitumen", "Asphalt", 0.8),
        ("tarmac", "Tarmac", 0.99),
    ],
)


def holding(result, text):
    (group,) = (each for each in result.groups if key(text) in [m.key for m in each.members])
    return group


def test_a_separation_cuts_the_weakest_link_between_the_two():
    assert parts(apply_decisions(PAVING, [decision("separate", "asphalt", "bitumen")])) == [
        ["Asphalt", "asphalt"],
        ["Bitumen", "bitumen"],
        ["Tarmac", "tarmac"],
    ]


def test_values_that_only_the_separated_one_linked_do_not_stay_together():
    star = mined(["a", "b", "c"], links=[("b", "a", 0.8), ("c", "a", 0.8)])
    decisions = [decision("separate", "a", "b"), decision("separate", "a", "c")]
    assert parts(apply_decisions(star, decisions)) == [["a"], ["b"], ["c"]]


def test_only_the_ejected_member_leaves_even_if_it_linked_the_rest():
    result = apply_decisions(PAVING, [decision("eject", "Asphalt", "Bitumen")])
    assert parts(result)[:2] == [["Asphalt"], ["Bitumen", "asphalt", "bitumen"]]
    assert holding(result, "Bitumen").confidence == round((0.8 * 0.99 + 0.99) / 2, 3)


def test_decisions_bind_through_a_value_that_is_absent():
    joins = [decision("join", "tarmac", "Macadam"), decision("join", "Macadam", "Asphalt")]
    (group,) = apply_decisions(PAVING, joins).groups
    assert group.confidence > 0.8
    apart = [decision("join", "Bitumen", "Pitch"), decision("separate", "Pitch", "Asphalt")]
    assert ["Bitumen", "bitumen"] in parts(apply_decisions(PAVING, apart))


def test_an_approved_synset_is_sure_and_outlasts_other_mining():
    approval = decision("approve", "Asphalt", "Bitumen", "asphalt", "bitumen")
    assert holding(apply_decisions(PAVING, [approval]), "Asphalt").confidence == 1
    scattered = mined(["Asphalt"], ["Bitumen"], ["asphalt"], ["bitumen"])
    assert len(apply_decisions(scattered, [approval]).groups) == 1


def test_the_latest_label_counts_in_a_merged_synset():
    labels = [decision("label", "Asphalt", text="Old"), decision("label", "tarmac", text="New")]
    (group,) = apply_decisions(PAVING, [decision("join", "Tarmac", "Asphalt"), *labels]).groups
    assert group.label == "New"


def test_an_expression_follows_the_member_that_it_was_made_from():
    expressions = (
        Expression("Bitumen runway", 0.7, '"Bitumen" in "… runway"', "bitumen runway"),
        Expression("Blacktop", 0.6, 'the lexicon, for "Asphalt"', "blacktop"),
    )
    expanded = replace(PAVING, groups=[replace(PAVING.groups[0], expressions=expressions)])
    result = apply_decisions(expanded, [decision("separate", "Asphalt", "Bitumen")])
    assert holding(result, "Bitumen").expressions == expressions[:1]
    assert holding(result, "Asphalt").expressions == expressions[1:]


def test_a_variant_that_becomes_a_value_joins_its_synset():
    variant = decision("variant", "Asphalt", text="Tarmac")
    before = apply_decisions(replace(PAVING, groups=PAVING.groups[:1]), [variant])
    assert [each.text for each in before.groups[0].expressions] == ["Tarmac"]
    (after,) = apply_decisions(PAVING, [variant]).groups
    assert after.expressions == ()


@pytest.mark.parametrize(
    ("standing", "new"),
    [
        ([("join", "a", "b")], ("separate", "b", "a")),
        ([("join", "a", "b"), ("join", "b", "c")], ("separate", "a", "c")),
        ([("separate", "a", "c"), ("join", "b", "c")], ("join", "a", "b")),
        ([("approve", "a", "b", "c")], ("eject", "b", "c")),
        ([("ignore", "a")], ("join", "a", "b")),
        ([("join", "a", "b")], ("ignore", "b")),
        ([("categorical",)], ("not-categorical",)),
    ],
)
def test_a_contradiction_names_every_decision_in_it_and_no_other(standing, new):
    standing, bystander = [decision(*each) for each in standing], decision("join", "c", "z")
    with pytest.raises(ContradictionError) as refusal:
        refuse_contradictions([bystander, *standing], [decision(*new)])
    assert all(each.id in str(refusal.value) for each in standing)
    assert bystander.id not in str(refusal.value)


PRESENT = "abcdefgh"
pairs = st.lists(st.sampled_from(PRESENT + "xy"), min_size=2, max_size=2, unique=True)


@st.composite
def minings(draw):
    owners = {text: draw(st.integers(0, 2)) for text in PRESENT}
    groups = [[text for text in PRESENT if owners[text] == n] for n in set(owners.values())]
    linked = draw(st.sets(pairs.map(sorted).map(tuple), max_size=12))
    weights = st.sampled_from([0.8, 0.9, 0.99])
    links = [(b, a, draw(weights)) for a, b in sorted(linked) if b in PRESENT]
    return mined(*groups, links=links)


@st.composite
def consistent_decisions(draw):
    kinds = st.sampled_from(["join", "separate", "eject", "approve", "ignore"])
    standing = []
    for kind, texts in draw(st.lists(st.tuples(kinds, pairs), max_size=8)):
        new = decision(kind, *texts[: 1 if kind == "ignore" else 2])
        with suppress(ContradictionError):
            refuse_contradictions(standing, [new])
            standing.append(new)
    return standing


@given(minings(), consistent_decisions())
def test_every_accepted_decision_holds_and_each_value_is_in_one_group(mining, decisions):
    result = apply_decisions(mining, decisions)
    assert sorted(text for part in parts(result) for text in part) == list(PRESENT)
    for each in decisions:
        found = [holding(result, term.text) for term in each.values if term.text in PRESENT]
        if each.kind == "ignore":
            assert all(group.placeholder and len(group.members) == 1 for group in found)
        elif len(found) == 2:
            assert (found[0] is found[1]) == (each.kind in ("join", "approve"))


@given(minings(), consistent_decisions(), st.randoms())
def test_the_result_depends_on_no_order_and_gives_back_what_was_mined(mining, decisions, random):
    result = apply_decisions(mining, decisions)
    restored = without_decisions(result)
    assert (set(restored.groups), restored.links) == (set(mining.groups), mining.links)
    for each in (restored.groups, restored.links, decisions):
        random.shuffle(each)
    again = apply_decisions(restored, decisions)
    assert (set(again.groups), set(again.links)) == (set(result.groups), set(result.links))
