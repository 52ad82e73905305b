import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.text.spelling import normalise, tokenize

# Stores hold these. A change here needs a migration.
NORMS = {
    "Asphalt / Concrete": "asphalt & concrete",
    "concrete and <b>asphalt</b>.": "concrete & asphalt",
    "The Wildcats": "wildcat",
    "Ｃafé &amp; bar": "cafe & bar",
    "U.S.A.": "usa",
    "1,200 m": "1200 m",
    "A−": "a -",
    "Grade II*": "grade ii *",
    "English to French": "english to french",
    "Łódź": "lodz",
    "Москва": "москва",
    "汉族": "汉族",
    "♂": "♂",
    "?": "?",
}


@pytest.mark.parametrize(("text", "norm"), NORMS.items())
def test_norms_are_as_stores_hold_them(text, norm):
    assert normalise(text) == norm


@pytest.mark.parametrize(
    "texts",
    [
        ("A+", "A-", "A", "A++"),
        ("C", "C#", "C++"),
        ("-5", "5", "0.5", ".5", "5%", "$5"),
        ("2½", "21/2"),
        ("1 side 2 island", "2 side 1 island"),
        ("English to French", "French to English"),
        ("light blue and dark green", "dark blue and light green"),
        ("paved, not lit", "lit, not paved"),
        ("мой", "мои"),
        ("が", "か"),
        ("कल", "काल"),
        ("♂", "♀", "?", "★", "★★"),
    ],
)
def test_differences_of_meaning_survive(texts):
    assert len(set(map(normalise, texts))) == len(texts)


@given(st.text())
def test_any_text_has_tokens_and_an_indexable_norm(text):
    assert tokenize(text)
    assert len(normalise(text * 100).encode()) < 4000


@given(st.lists(st.sampled_from(["red", "green", "navy", "gold"]), min_size=1), st.randoms())
def test_case_and_the_kind_of_joiner_do_not_count_but_order_does(words, chance):
    joiner = chance.choice(["/", " & ", ", ", " AND "])
    shuffled = chance.sample(words, len(words))
    same = normalise(joiner.join(shuffled).upper()) == normalise(" and ".join(words))
    assert same == (shuffled == words)
