import pytest

from synograph.mining.hierarchy import find_kinds


def pairs(analyse, texts, name="kind", language=""):
    analysis = analyse(texts, name, language).analysis
    found = find_kinds(analysis.nodes, analysis.knowledge)
    return {(analysis.nodes[at].head.text, kind.of) for at, own in found.items() for kind in own}


@pytest.mark.parametrize(
    ("narrow", "broad", "others"),
    [
        ("Dark brown", "Brown", ["Dark", "Red"]),
        ("Director of sales", "Director", ["Sales"]),
        ("Sales manager", "Manager", ["Sales"]),
        ("Collision w/ tanker", "Collision", ["Fire"]),
        ("Poodle", "Dog", ["Cat"]),
        ("Cessna 402B", "Cessna 402", ["Cessna 404"]),
        ("配音演员", "演员", ["歌手"]),
    ],
)
def test_a_kind_is_found(analyse, narrow, broad, others):
    assert pairs(analyse, [broad, *others, narrow]) == {(narrow, broad)}


@pytest.mark.parametrize(
    "texts",
    [
        ["Mayor", "Former mayor", "Deputy mayor", "Not mayor"],
        ["York", "New York", "Virginia", "West Virginia"],
        ["Lion", "Sea lion"],
        ["Red", "White", "Red and white", "Blue", "Blue red"],
        [
            "Grass",
            "Gravel-Grass",
            "Gravel",
            "Grass/Gravel/Clay",
            "Gravel/Sand/Grass",
            "Ice/Grass/Gravel",
        ],
        ["5 ft", "5 ft 10 in", "10 in"],
        ["Yellow warbler", "Yellow-throated warbler"],
        ["ACQUIRED", "ACQUIRED_BY"],
        ["市长", "副市长"],
    ],
    ids=lambda texts: texts[1],
)
def test_what_only_shares_words_is_no_kind(analyse, texts):
    assert pairs(analyse, texts) == set()


def test_places_are_no_kinds_of_each_other(analyse):
    assert pairs(analyse, ["Mission", "Outer Mission"], "neighborhood") == set()


def test_a_chinese_value_in_an_english_column_is_no_kind(analyse):
    assert pairs(analyse, ["Dragon", "QiLin 麒麟", "Tiger", "Eagle"], language="en") == set()
