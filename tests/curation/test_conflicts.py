"""Decisions that take the place of others, that name many values, or that stood already."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph import SynographError
from synograph.curation.conflicts import settle, with_restored
from synograph.decisions.constraints import refuse_contradictions
from synograph.decisions.decision import MAX_REPLACEMENTS
from synograph.publish.apply import apply_decisions
from tests.curation.cases import decision, mined
from tests.facts import contents, texts

PAIRS = st.lists(st.sampled_from("abcde"), min_size=2, max_size=2, unique=True)
DECISIONS = st.one_of(
    st.tuples(st.sampled_from(["join", "separate", "eject"]), PAIRS),
    st.tuples(st.just("approve"), st.lists(st.sampled_from("abcde"), min_size=1, unique=True)),
    st.tuples(st.just("ignore"), st.tuples(st.sampled_from("abcde"))),
)


@given(st.lists(DECISIONS, max_size=12))
def test_the_latest_always_stands_and_undoing_it_brings_back_what_stood(asked):
    standing = []
    for kind, values in asked:
        new = decision(kind, *values)
        (made,), replaced, after = settle(lambda left, new=new: [new], standing, replacing=True)
        if replaced:
            with pytest.raises(SynographError) as refusal:
                settle(lambda left, new=new: [new], standing, replacing=False)
            assert all(each.id in str(refusal.value) for each in replaced)
        refuse_contradictions([], after)
        if new.id not in ids(standing):
            rest = [each for each in after if each is not made]
            assert ids(with_restored(rest, made.replaced)) == ids(standing)
        standing = after


def ids(decisions):
    return {each.id for each in decisions}


def replacing(standing, new):
    return settle(lambda left: [new], standing, replacing=True).standing


def undoing(standing, undone):
    (stored,) = (each for each in standing if each.id == undone.id)
    return with_restored([each for each in standing if each is not stored], stored.replaced)


def test_an_approval_holds_the_members_that_stay_and_comes_back_in_any_order():
    approval = decision("approve", "a", "b", "c", "d")
    first, second = decision("eject", "b", "a"), decision("eject", "c", "a")
    standing = replacing(replacing([approval], first), second)
    assert 'approve the synset of "a", "d"' in [each.summary() for each in standing]
    standing = undoing(standing, first)
    assert {each.summary() for each in standing} == {
        'approve the synset of "a", "b", "d"',
        second.summary(),
    }
    assert undoing(standing, second) == [approval]


def test_changing_one_s_mind_again_and_again_keeps_a_bounded_history():
    standing = []
    for kind in ["categorical", "not-categorical"] * MAX_REPLACEMENTS:
        standing = settle(lambda left, kind=kind: [decision(kind)], standing, False).standing
    for _ in range(MAX_REPLACEMENTS + 1):
        (latest,) = standing
        standing = undoing(standing, latest)
    assert standing == []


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


def test_undoing_brings_back_what_was_replaced(cli, curation, server, synograph, tmp_path):
    theirs = curation.signed("another").separate("Tarmac", "Asphalt", "surface").decision
    before = [row for row in contents(server) if "Retired" not in row]
    ours = curation.replacing().join("Tarmac", "Asphalt", "surface").decision
    assert "replaced" not in cli("curate", "export").stdout
    synograph.db.backup(tmp_path / "backup")
    synograph.db.restore(tmp_path / "backup", force=True)
    assert f"Brought back {theirs.citation()}" in cli("curate", "undo", ours.id).stdout
    assert [row for row in contents(server) if "Retired" not in row] == before


def test_one_s_own_variant_is_simply_changed_and_another_s_is_not(curation, synograph):
    curation.add_variant("Asphalt", "Blacktop", "surface")
    with pytest.raises(SynographError, match="by tester"):
        curation.signed("another").add_variant("Tarmac", "Blacktop", "surface")
    assert curation.add_variant("Tarmac", "Blacktop", "surface").replaced
    assert [each.label for each in synograph.lookup("Blacktop")] == ["Tarmac"]
    assert curation.reject_expression("Blacktop", "surface").replaced
    assert not synograph.lookup("Blacktop")


def test_a_repeated_request_decides_once(curation, synograph):
    ids = [synograph.lookup(text)[0].id for text in ("Tarmac", "Asphalt")]
    for name, arguments in [("join", ids), ("eject", ["Asphalts"]), ("label", ["zzz", "Z"])]:
        first, again = (getattr(curation.once(name), name)(*arguments, "surface") for _ in "12")
        assert first.changed == again.changed == [first.decision]
    assert len(curation.decisions()) == 3


def test_synsets_that_come_to_share_a_label_are_named(cli, curation):
    warned = cli("curate", "label", "Tarmac", "asphalt", "--property", "surface").stderr
    assert '"asphalt"' in warned and '"Asphalt"' in warned
    assert curation.approve("Tarmac", "surface").namesakes == []
    assert curation.label("Grey", "Grey", "surface").namesakes == []
    assert [each.label for each in curation.eject("Grey", "surface").namesakes] == ["Grey"] * 2
