import pytest

from synograph.core.errors import InputError
from tests.similes.small_models import language, question


def test_spelling_that_means_nothing_is_one_question():
    assert question("interpret", " LOVE\u200b ", "Red  Roses") == question(
        "interpret", "love", "red roses"
    )


def test_names_keep_their_capitals():
    assert question("interpret", "John", "NASA")[2:4] == ("John", "NASA")


def test_the_language_is_guessed_from_the_script_unless_given():
    assert question("generate", "iPhone", "薄").language == "zh"
    assert question("generate", "北京", "busy", "en-GB").language == "en"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("interpret", " ", "rose"), "tenor is empty"),
        (("generate", "love", ""), "attribute is empty"),
        (("generate", "love", "a" * 61), "limit of 60"),
        (("generate", "?!", "odd"), "not a word"),
        (("generate", "a\0b", "odd"), "not a word"),
        (("generate", "любовь", "острая"), "English or Chinese"),
        (("generate", "amour", "doux", "fr"), "en or zh"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        question(*arguments)


def test_punctuation_around_a_phrase_is_trimmed():
    assert question("interpret", "“eyes”,", "stars..") == question("interpret", "eyes", "stars")


@pytest.mark.parametrize(
    "text", ["cold", "ice-cold", "full of life", "worn out", "glitchy", "bitter"]
)
def test_an_adjective_is_an_attribute(text):
    assert language("en").attribute(f"very {text}") == text


@pytest.mark.parametrize(
    "text", ["ran", "table", "quickly", "colder", "as cold as", "qwrtz", "a cold"]
)
def test_what_cannot_be_an_attribute_is_refused(text):
    with pytest.raises(InputError, match="Give an adjective"):
        language("en").attribute(text)
