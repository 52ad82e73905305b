import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.mining.lists.separators import MAX_PARTS, Lists


@pytest.mark.parametrize(
    ("lists", "others"),
    [
        (
            {
                "Actress, singer": ["Actress", "singer"],
                "Writer, actress and dancer": ["Writer", "actress", "dancer"],
                "Singer (rock, pop), writer": ["Singer (rock, pop)", "writer"],
            },
            ["Actress", "Writer", "Singer"],
        ),
        (
            {
                "France and Spain": ["France", "Spain"],
                "Spain, France": ["Spain", "France"],
                "France, Trinidad and Tobago": ["France", "Trinidad and Tobago"],
            },
            ["France", "Spain", "Trinidad", "Tobago", "Trinidad and Tobago", "Korea, South"],
        ),
        ({}, ["Washington, D.C.", "Topeka, Kansas", "Salina, Kansas", "Topeka", "Kansas"]),
        ({"Early\nLate": ["Early", "Late"]}, ["On call\r\nweekend", "On call weekend", "Late"]),
        ({}, ["USD/EUR", "GBP/JPY", "EUR/GBP"]),
        (
            {"演员、歌手": ["演员", "歌手"], "歌手，作家": ["歌手", "作家"]},
            ["演员", "歌手", "作家", "和平主义者"],
        ),
    ],
)
def test_a_property_shows_what_separates_its_lists(lists, others):
    assert dict(Lists(dict.fromkeys(lists, 1) | dict.fromkeys(others, 3))) == lists


BITS = ["Oak", "elm", "演员", "Jr.", " and ", "{{", "}}", "{{hlist|", *',/|、;&()" *和']


@given(st.dictionaries(st.lists(st.sampled_from(BITS)).map("".join), st.integers(1, 9)))
def test_parts_are_stretches_of_their_list_whatever_the_order(counts):
    found = dict(Lists(counts))
    assert found == dict(Lists(dict(reversed(counts.items()))))
    for text, parts in found.items():
        assert 1 < len(parts) <= MAX_PARTS
        assert all(part.strip() and part in text for part in parts)
