import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.advice import exam, known_pairs
from synograph.advice.answers import Answer, Completion, Tokens, UnansweredError, read_answer
from synograph.advice.questions import Block
from tests.advice.stand_in import completion

BLOCK = Block("urn:p", tuple("abcd"), tuple("abcd"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 6) | st.floats() | st.text(max_size=2),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=1), inner),
)


def read(*arguments, **message):
    return read_answer(Completion.of(completion(*arguments, **message).body, str), BLOCK, "sage")


@pytest.mark.parametrize(
    "content",
    [
        '{"groups": [[1, 3]]}',
        '{"groups": [[3, 1, 1], [2], [], [1, 3]], "why": {"a": "b"}}',
        '{"groups": [["1", "3"]], "labels": {"1": "Grass"}, "placeholders": [9]}',
        'Here you are:\n```json\n{\n  "groups": [[1, 3]]\n}\n```\nAnything else?',
        '<think>Perhaps {"groups": [[1, 2]]}? No.</think>{"groups": [[1, 3]]}',
        [
            {"type": "thinking", "thinking": [{"type": "text", "text": '{"groups": [[1, 2]]}'}]},
            {"type": "text", "text": '{"groups": [[1,'},
            {"type": "text", "text": " 3]]}"},
        ],
    ],
)
def test_an_answer_is_read_as_models_write_it(content):
    assert read(content) == Answer(BLOCK, "sage", (("a", "c"),), (), (), Tokens(100, 10))


def test_labels_and_placeholders_are_values_of_the_block():
    answer = read({"groups": [[1, 3]], "labels": [3], "placeholders": [4]})
    assert (answer.labels, answer.placeholders) == (("c",), ("d",))


def test_a_broader_pair_keeps_its_order_and_a_bad_one_is_left_out():
    pairs = [[4, 1], ["2", 3], [1, 1], [1, 9], [1, 2, 2], 3, [1]]
    assert read({"groups": [], "broader": pairs}).broader == (("b", "c"), ("d", "a"))


@pytest.mark.parametrize(
    ("content", "finish_reason", "cause"),
    [
        ('{"groups": [[1, 3], [2', "length", "cut off.*--adviser-tokens"),
        ('<think>So far {"groups": [[1, 2]]}, but', "length", "cut off"),
        ('The form is {"groups": [[1, 2]]}. So now I', "length", "cut off"),
        ('{"groups": [[1, 3], [2', "stop", "not valid JSON"),
        ("I cannot help with that.", "stop", "not valid JSON"),
        ('{"groups": ' + "[" * 50_000, "stop", "not valid JSON"),
        (None, "content_filter", "refused"),
        ('{"groups": [[0, 2]]}', "stop", "not in the question"),
        ('{"groups": [[1, 2], [3, 5]]}', "stop", "not in the question"),
        ('{"groups": [[-1, 2]]}', "stop", "not in the question"),
        ('{"groups": [1, 2]}', "stop", "not lists of numbers"),
        ('{"groups": [[true, 2]]}', "stop", "not lists of numbers"),
        ('{"groups": [["a", "c"]]}', "stop", "not lists of numbers"),
        ('{"groups": null}', "stop", "not lists of numbers"),
    ],
    ids=lambda each: str(each)[:30],
)
def test_an_unusable_answer_names_its_fault(content, finish_reason, cause):
    with pytest.raises(UnansweredError, match=cause):
        read(content, finish_reason)


@given(JSON, JSON, JSON)
def test_no_answer_reaches_beyond_its_block(groups, labels, body):
    with suppress(UnansweredError):
        Completion.of({"choices": body, "usage": labels}, str)
    with suppress(UnansweredError):
        optional = dict.fromkeys(("labels", "placeholders", "broader"), labels)
        answer = read(json.dumps({"groups": groups, **optional}))
        assert set(BLOCK.keys) >= set(sum(answer.broader, ()))
        assert set(BLOCK.keys) >= {*sum(answer.groups, ()), *answer.labels, *answer.placeholders}


def sit(grouping):
    answers = [
        Answer(question.block, "sage", grouping(exam.synonyms(question.property_name)))
        for question in exam.QUESTIONS
    ]
    assert exam.grade(answers[1:]) is None
    return exam.grade(answers)


def test_the_exam_fails_the_rash_and_the_idle():
    assert sit(lambda groups: groups).passes
    assert sit(lambda groups: groups[:-1]).passes
    assert not sit(lambda groups: []).passes
    assert not sit(lambda groups: [groups[0] + groups[1], *groups[2:]]).passes


def test_no_value_is_in_the_exam_twice():
    texts = [value.text for question in exam.QUESTIONS for value in question.values]
    assert len(texts) == len(set(texts))


def test_the_known_pairs_are_the_exams():
    group_of = {t: each[0] for p in exam.PAPERS for each in exam.synonyms(p) for t in each}
    for text, synonym, look_alike in known_pairs.TRIOS:
        assert group_of[text] == group_of[synonym] != group_of[look_alike]
