import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import InputError
from synograph.similes.records import Answer, AnswerFilter

ANSWERS = st.lists(
    st.builds(Answer, st.text(), st.floats(1e-9, 1), st.floats(1, 7), st.booleans(), st.just("")),
    unique_by=lambda answer: answer.word,
)


@given(ANSWERS, st.integers(0, 50), st.floats(0, 1), st.randoms())
def test_fewer_answers_are_a_prefix_of_more_in_any_stored_order(answers, first, novelty, random):
    shuffled = random.sample(answers, len(answers))
    some = AnswerFilter(first, novelty).apply(shuffled)
    assert some == AnswerFilter(50, novelty).apply(answers)[:first]
    assert not any(answer.offensive for answer in some)


def test_novelty_favours_the_rarer_word():
    answers = [Answer("good", 0.6, 6.1, False, ""), Answer("sublime", 0.2, 3.4, False, "")]
    assert AnswerFilter().apply(answers) == answers
    rare, common = AnswerFilter(novelty=0.5).apply(answers)
    assert rare.word == "sublime"
    assert rare.score + common.score == pytest.approx(0.8)


def test_offensive_answers_come_when_asked_for():
    answers = [Answer("rude", 0.5, 4, True, "")]
    assert AnswerFilter(offensive=True).apply(answers) == answers


@pytest.mark.parametrize(
    "bad", [{"first": -1}, {"first": 51}, {"novelty": 2}, {"novelty": float("nan")}]
)
def test_out_of_range_is_refused(bad):
    with pytest.raises(InputError):
        AnswerFilter(**bad)


def test_novelty_passes_over_a_stock_simile_and_fresh_leaves_it_out():
    ice, glass = Answer("ice", 0.9, 4.9, False, "", True), Answer("glass", 0.01, 4.9, False, "")
    assert AnswerFilter(novelty=0.5).apply([ice, glass])[0].word == "glass"
    assert AnswerFilter(fresh=True).apply([ice, glass]) == [glass]
