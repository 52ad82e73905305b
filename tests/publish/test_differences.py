from synograph.core.properties import PropertyName
from synograph.core.synsets import Group, Value
from synograph.publish.differences import differences
from synograph.publish.ids import identify


def revise(previous, *groups):
    """Each group is a word: its letters are the members, and the first has most facts."""
    members = [[Value(text, text, 9 - rank) for rank, text in enumerate(word)] for word in groups]
    drafts = [Group(each[0].text, "", 1.0, False, tuple(each), ()) for each in members]
    return identify({PropertyName("p", "p"): drafts}, {"p": previous}, {})


def test_every_kind_of_change_is_told_with_its_members():
    before, _ = revise([], "ab", "cx", "d", "e", "f", "gh")
    found = differences(before, *revise(before, "a", "b", "cxd", "f", "hg", "n"))
    assert {(d.kind, d.label, d.other, "".join(d.added), "".join(d.removed)) for d in found} == {
        ("changed", "a", None, "", "b"),
        ("split", "b", "a", "b", ""),
        ("changed", "c", None, "d", ""),
        ("merged", "d", "c", "", "d"),
        ("gone", "e", None, "", "e"),
        ("changed", "h", "g", "", ""),
        ("new", "n", None, "n", ""),
    }
