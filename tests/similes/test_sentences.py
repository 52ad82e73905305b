import pytest
from hypothesis import given
from hypothesis import strategies as st

from synograph.core.errors import InputError
from synograph.similes.sentences.slots import find_room, find_similes
from tests.similes.small_models import use_small_models


def shown(slot):
    return "|".join(slot[:4]), f"{slot.before}_{slot.after}"


@pytest.mark.parametrize(
    ("sentence", "parts", "place"),
    [
        ("Her laugh was just like a bell.", "Her laugh|||a bell", "Her laugh was _ a bell."),
        ("They’d fought like wolves!", "They|had fought||wolves", "They’d fought _ wolves!"),
        ("At dawn the sea was flat as glass", "the sea||flat|glass", "At dawn the sea was _ glass"),
        ("It hit the wall like a bomb.", "It|hit it||a bomb", "It hit the wall _ a bomb."),
        ("She has eyes like a hawk's.", "eyes|||a hawk's", "She has eyes _ a hawk's."),
        ("Like a cat, he crept in.", "he|crept||a cat", "_ a cat, he crept in."),
    ],
)
def test_a_simile_is_found(wordnet, sentence, parts, place):
    assert list(map(shown, find_similes(sentence, wordnet))) == [(parts, place)]


@pytest.mark.parametrize(
    ("sentence", "parts", "place"),
    [
        ("The hall had been very dark.", "The hall||dark|", "The hall had been _."),
        ("We walked so slowly, alas.", "We|walked|slowly|", "We walked _, alas."),
        ("The dog ran away.", "The dog|ran||", "The dog ran away _."),
        ("She wore an old coat.", "coat||old|", "She wore a coat _."),
    ],
)
def test_room_for_a_simile_is_found(wordnet, sentence, parts, place):
    assert list(map(shown, find_room(sentence, wordnet))) == [(parts, place)]


@pytest.mark.parametrize(
    ("find", "sentence", "message"),
    [
        (find_similes, "Cats like milk.", "has no simile"),
        (find_similes, "We grow trees like oaks.", "has no simile"),
        (find_room, "He is a nurse.", "nothing to put a simile to"),
        (find_room, "It was too cold to swim.", "nothing to put a simile to"),
        (find_room, "It was as cold as ice.", "has a simile already"),
        (find_room, "房间很安静。", "in English"),
        (find_room, "It was cold. " * 40, "one sentence"),
    ],
)
def test_nothing_to_work_on_is_said_plainly(wordnet, find, sentence, message):
    with pytest.raises(InputError, match=message):
        find(sentence, wordnet)


WORDS = "he it the a was 's ran running like as very cold quickly ice of , and who to had that ."


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12).map(" ".join) | st.text())
def test_any_text_is_refused_or_keeps_its_other_words(wordnet, text):
    try:
        slots = find_similes(text, wordnet)
    except InputError:
        slots = []
    assert all(text.startswith(s.before) and text.endswith(s.after) and s.tenor for s in slots)
    try:
        slots = find_room(text, wordnet)
    except InputError:
        slots = []
    assert all(text.endswith(s.after) and s.tenor and (s.attribute or s.verb) for s in slots)


def test_a_sentence_keeps_its_words_and_its_triples_are_stored(synograph, monkeypatch):
    use_small_models(monkeypatch)
    similes = synograph.similes
    found = similes.suggest("By then, her hands were very cold!", first=50)
    stock = {each.sentence: each.stock for each in found}
    assert stock["By then, her hands were as cold as ice!"]
    assert not all(stock.values())
    assert not any(each.stock for each in similes.suggest("Her hands are cold.", fresh=True))
    assert similes.stored(tenor="her hands", vehicle="ice")[0].stock

    ran = similes.suggest("He ran.")[0]
    assert ran.sentence.startswith("He ran like ")
    assert (ran.attribute, similes.stored(attribute="ran")[0].vehicle) == ("ran", ran.vehicle)
    closed = similes.suggest("She closed the door softly.", first=50)
    assert closed[0].sentence.startswith("She closed the door as softly as ")
    assert "door" not in [each.vehicle for each in closed]

    manners = [each.sentence for each in similes.explain("He ran like the wind.")]
    assert {"He ran as fast as the wind.", "He ran as quickly as the wind."} <= set(manners)
    assert "quickly" not in [each.attribute for each in similes.interpret("he", "wind", first=50)]
    assert similes.explain("The wall was dull as snow.")[0].attribute == "dull"
