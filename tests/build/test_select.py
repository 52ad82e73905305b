from itertools import pairwise, permutations

import pytest

from synograph.build.select import assess
from synograph.core.properties import Distribution
from synograph.core.synsets import Value
from synograph.mining.pieces import entropy


def assessed(texts, times, **fields):
    values = [Value(text, text, times, **fields) for text in texts]
    counts = [value.count for value in values]
    return assess(Distribution("p", "p", sum(counts), len(counts), entropy(counts)), values)


def names(many):
    return [f"Name {chr(0x430 + n % 26)}{chr(0x430 + n // 26)}" for n in range(many)]


@pytest.mark.parametrize(
    ("texts", "times", "reason"),
    [
        (["Oak", "Elm"], 5, "fewer than 20 facts"),
        (["1990-01-02", "3 May 1990", "1990年"], 50, "dates"),
        (["12", "3.5 km", "1,200 metres"], 50, "quantities or numbered codes"),
        (["It stood by the river until the mill was built there"], 50, "free text"),
        (names(100), 1, "names or identifiers"),
    ],
)
def test_a_property_that_is_left_out_says_why(texts, times, reason):
    assessment = assessed(texts, times)
    assert (assessment.categorical, assessment.reason) == (False, reason)


@pytest.mark.parametrize("texts", [["Oak"], ["4-speed manual", "5-speed manual"], ["男", "女"]])
def test_repeated_words_are_categorical(texts):
    assert assessed(texts, 50).categorical


def test_iris_are_a_category_only_while_they_are_few():
    assert assessed(names(20), 50, iri="http://example.org/a").categorical
    assert assessed(names(400), 50, iri="http://example.org/a").reason == "an open-ended relation"


def test_lists_are_judged_by_their_parts():
    genres = ["Rock", "Pop", "Jazz", "Blues", "Folk", "Soul", "Punk"]
    lists = [", ".join(each) for each in permutations(genres, 3)]
    assert assessed(genres + lists, 1).reason == "the things that it names repeat"
    assert not assessed(map(", ".join, pairwise(names(200))), 1).categorical


def test_a_property_is_named_by_its_label(synograph, tmp_path):
    (tmp_path / "facts.nt").write_text(
        '<urn:a> <http://www.wikidata.org/prop/direct/P21> "female" .\n'
        "<http://www.wikidata.org/entity/P21> <http://www.w3.org/2000/01/rdf-schema#label> "
        '"sex or gender"@en .\n'
    )
    synograph.load(tmp_path / "facts.nt")
    assert synograph.property("P21") == synograph.property("sex or gender")
    assert synograph.property("wdt:P21").name == "sex or gender"
