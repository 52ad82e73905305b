import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.facts import texts, write_facts


@pytest.mark.parametrize(
    ("typed", "property", "member"),
    [
        ("asp", None, "Asphalt"),
        ("  ASPHALT ", "runwaySurface", "Asphalt"),
        ("unit", "country", "United States"),  # the commonest first
        ("united k", "country", "United Kingdom"),
        ("kingd", "country", "United Kingdom"),
        ("niger", "country", "Niger"),  # a whole match before the commoner Nigeria
        ("blue and w", "colourName", "Blue and White"),
        ("Blue an", "colourName", "Blue and White"),
        ("gars", None, "Grass"),
        ("qaurt", None, "Quarterly"),
        ("untied kindgom", None, "United Kingdom"),
        ("kwarterly", None, "Quarterly"),
    ],
)
def test_a_half_typed_text_finds_its_synset_first(ask, typed, property, member):
    query = """query($typed: String!, $property: String) {
        search(text: $typed, property: $property, first: 1) { members { nodes { text } } } }"""
    (synset,) = ask(query, typed=typed, property=property)["search"]
    assert {"text": member} in synset["members"]["nodes"]


@pytest.mark.parametrize(
    ("typed", "property"),
    [("", None), ("xyzzy", None), ("asphalt", "country"), ("*", None), ("norm:/.*/", None)],
)
def test_nothing_else_is_found(example, typed, property):
    assert example.search(typed, property) == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(typed=st.text() | st.text('+-&|!(){}[]^"~*?:\\/#@<>._ adOR1中'))
def test_any_text_is_only_a_text_to_lucene(example, typed):
    assert len(example.search(typed, first=2)) <= 2


def test_the_longest_text_can_be_searched_for(example):
    words = " ".join(
        chr(ord("a") + number) + "bcdefghijklmnopqrstuvwxyzabcd" for number in range(9)
    )
    assert example.search(words) == example.search("".join(map(chr, range(0x4E00, 0x4E80)))) == []


@pytest.mark.parametrize("typed", ["國", "国民", "一二三四五六七八九十甲乙丙丁戊己庚辛壬癸國"])
def test_a_chinese_text_of_any_length_can_be_searched_for(example, typed):
    for length in range(1, 14):
        assert example.search((typed * 14)[:length]) == []


def test_a_result_tells_which_member_matched(ask):
    query = """query($typed: String!) {
        search(text: $typed, property: "country", first: 1) { label closest(text: $typed) } }"""
    assert ask(query, typed="usa")["search"] == [{"label": "United States", "closest": "USA"}]
    assert ask(query, typed="unit")["search"][0]["closest"] == "United States"


def test_chinese_and_signs_are_found(synograph, tmp_path):
    facts = write_facts(
        tmp_path / "a.nt",
        kind={
            "中华人民共和国": 9,
            "汉族": 5,
            "臺灣": 2,
            "C++": 4,
            "Garden": 2,
            "Grass": 3,
            "non-profit": 3,
        },
    )
    synograph.build(facts, all_properties=True, fast=True)
    for typed, text in {
        "中华": "中华人民共和国",
        "共和国": "中华人民共和国",
        "中华人名": "中华人民共和国",
        "人民共合国": "中华人民共和国",
        "中華人民共合國": "中华人民共和国",
        "漢族": "汉族",
        "台湾": "臺灣",
        "汉": "汉族",
        "c+": "C++",
        "gardens": "Garden",
        "prof": "non-profit",
    }.items():
        assert [texts(synset) for synset in synograph.search(typed)] == [[text]], typed
    assert synograph.search("gars")[0].label == "Grass"


def test_a_rare_match_hides_no_common_one_and_spaces_and_sounds_are_forgiven(synograph, tmp_path):
    common = {"Asphalt": 30, "United States": 5, "New York City": 3, "Blacktop": 2, "美国": 4}
    synograph.build(
        write_facts(tmp_path / "a.nt", kind=common, other={"Aspahlt": 1}),
        all_properties=True,
        fast=True,
    )
    for typed, labels in {
        "aspa": ["Aspahlt", "Asphalt"],
        "aspahlt": ["Aspahlt", "Asphalt"],
        "asphalt": ["Asphalt"],
        "asfalt": ["Asphalt"],
        "unitedstates": ["United States"],
        "newyorkcit": ["New York City"],
        "black top": ["Blacktop"],
        "美过": ["美国"],
        "国美": ["美国"],
    }.items():
        assert [synset.label for synset in synograph.search(typed)] == labels, typed
