"""Decisions that take the place of others, that name many values, or that stood already."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph import SynographError
from synograph.curation.conflicts import settle
from synograph.decisions.constraints import refuse_contradictions
from synograph.publish.apply import apply_decisions
from tests.curation.cases import decision, mined
from tests.facts import texts

PAIRS = st.lists(st.sampled_from("abcde"), min_size=2, max_size=2, unique=True)
DECISIONS = st.one_of(
    st.tuples(st.sampled_from(["join", "separate", "eject"]), PAIRS),
    st.tuples(st.just("approve"), st.lists(st.sampled_from("abcde"), min_size=1, unique=True)),
    st.tuples(st.just("ignore"), st.tuples(st.sampled_from("abcde"))),
)


@given(st.lists(DECISIONS, max_size=12))
def test_the_latest_always_stands_and_what_stands_agrees(asked):
    standing = []
    for kind, values in asked:
        new = decision(kind, *values)
        _, replaced, remnants = settle(lambda left, new=new: [new], standing, replacing=True)
        if replaced:
            with pytest.raises(SynographError) as refusal:
                settle(lambda left, new=new: [new], standing, replacing=False)
            assert all(each.id in str(refusal.value) for each in replaced)
        kept = [each for each in standing if each not in replaced]
        standing = list({each.id: each for each in (*kept, *remnants, new)}.values())
        refuse_contradictions([], standing)


def test_an_approval_goes_on_holding_the_members_that_stay():
    approval, ejection = decision("approve", "a", "b", "c"), decision("eject", "b", "a")
    _, replaced, (remnant,) = settle(lambda left: [ejection], [approval], replacing=True)
    assert (replaced, remnant.summary()) == ([approval], 'approve the synset of "a", "c"')


@pytest.mark.parametrize(
    ("later", "holder"),
    [
        ([], "a"),
        ([("eject", "a", "b")], "b"),
        ([("ignore", "a")], "b"),
        ([("eject", "a", "b"), ("ignore", "b")], "c"),
        ([("eject", "a", "b"), ("eject", "b", "c")], "c"),
        ([("eject", "b", "a"), ("ignore", "a")], "c"),
    ],
)
def test_a_label_and_a_variant_stay_with_what_remains(later, holder):
    names = [decision("label", "a", text="Name"), decision("variant", "a", text="Other")]
    decisions = names + [decision(*each) for each in later]
    refuse_contradictions([], decisions)
    groups = apply_decisions(mined(["a", "b", "c", "d"]), decisions).groups
    (named,) = (group for group in groups if group.label == "Name")
    assert (texts(named)[0], texts(named)[-1]) == (holder, "d")
    assert [group for group in groups if group.expressions] == [named]


def test_a_label_given_after_an_ejection_is_the_ejected_value_s():
    decisions = [decision("eject", "a", "b"), decision("label", "a", text="Name")]
    groups = apply_decisions(mined(["a", "b"]), decisions).groups
    assert {group.label: texts(group) for group in groups} == {"Name": ["a"], "b": ["b"]}


def test_commands_join_many_and_replace(cli, curation, synograph):
    join = ("curate", "join", "Tarmac", "Asphalt", "Paved", "Tarmac", "--property", "surface")
    assert 'join "Tarmac", "Asphalt" and "Paved".' in cli(*join).stdout
    assert cli(*join).stdout.startswith("Kept decision")
    eject = ("curate", "eject", "Paved", "--property", "surface")
    assert "contradicts" in cli(*eject, status=1).output
    assert cli(*eject, "--replace").stdout.startswith("Undid decision")
    assert {each.summary()[:5] for each in curation.decisions()} == {"join ", "eject"}
    assert synograph.lookup("Tarmac") == synograph.lookup("Asphalt") != synograph.lookup("Paved")


def test_many_are_approved_and_undone_at_once_but_not_one_made_anew(curation):
    theirs = curation.signed("another").approve("Paved", "surface").decision
    outcome = curation.approve("Paved", "surface", more=["Asphalt", "asphalt", "Grass"])
    assert (outcome.decision, len(outcome.changed), len(outcome.synsets)) == (theirs, 2, 3)
    one, other = outcome.changed
    with pytest.raises(SynographError, match="no decision"):
        curation.undo(theirs.id, made_at=one.time)
    curation.undo(one.id, more=[other.id], made_at=one.time)
    assert curation.decisions() == [theirs]
