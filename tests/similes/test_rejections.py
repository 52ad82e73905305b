import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.similes.rejections import simile_word, spellings
from tests.similes.small_models import use_small_models


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("rose", "a rose"),
        ("the roses", "a rose"),
        ("an eye", "eyes"),
        ("mice", "a mouse"),
        ("wolf", "the wolves"),
        ("glass", "glasses"),
        ("a bed of roses", "beds of roses"),
        ("cacti", "a cactus"),
        ("people", "a person"),
        ("snow-drift", "snow drifts"),
        ("a cat's eye", "cat’s eyes"),
        ("孩子", "孩子们"),
    ],
)
def test_articles_and_number_do_not_count(one, other):
    assert one in spellings(other)
    assert other in spellings(one)


@pytest.mark.parametrize(("one", "other"), [("princes", "princess"), ("plan", "plane")])
def test_other_words_do(one, other):
    assert one not in spellings(other)
    assert other not in spellings(one)


@given(
    st.text(min_size=1)
    | st.from_regex(r"[a-z]{1,4}([ '-](of|in|the|[a-z]{1,3})){0,3}", fullmatch=True)
)
def test_any_phrase_is_among_its_spellings(text):
    assert simile_word(text) in spellings(simile_word(text))


def test_a_simile_rejected_as_one_question_put_it_is_no_answer_to_another(synograph, monkeypatch):
    use_small_models(monkeypatch)
    synograph.db.start()
    similes = synograph.similes
    best, second = (each.vehicle for each in similes.generate("lake", "cold", first=2))
    synograph.curation.reject_simile("“The Lakes”", "Cold,", f"A {best}.")
    found = [similes.generate("lake", "cold"), similes.stored(tenor="lake"), similes.stored()]
    assert [each[0].vehicle for each in found] == [second] * 3
