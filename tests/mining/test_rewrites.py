import pytest
from hypothesis import given
from hypothesis import strategies as st

COUNTRIES = ["France", "Spain", "Italy", "Peru", "Kenya"]
MONTHS = ["March", "April", "May", "July"]
LANGUAGES = ["Polish", "Thai", "Hindi", "Swahili"]
FIRMS = ["Alder Ltd", "Birch GmbH", "Cedar LLC", "Larch Corp."]


@pytest.mark.parametrize(
    ("reason", "texts"),
    [
        ("spelling", ["Dry stone", "dry-stone."]),
        ("script", ["英语", "英語"]),
        ("placeholder", ["Unknown", "UNK"]),
        ("time of day", ["8 am", "9 pm", "21:00"]),
        ("number", ["Tier 2", "Tier II"]),
        ("number", ["3 doors", "three doors"]),
        ("standard name", [*COUNTRIES, "United States", "USA"]),
        ("standard name", [*COUNTRIES, "Brazil", "Brasil"]),
        ("standard name", [*COUNTRIES, "Japan", "Japanese"]),
        ("standard name", ["Ohio", "Texas", "Utah", "New Jersey", "NJ"]),
        ("standard name", [*LANGUAGES, "Korean", "kor"]),
        ("standard name", [*MONTHS, "June", "Jun"]),
        ("standard name", ["Monday", "Friday", "Sunday", "Tuesday", "Tue"]),
        ("standard name", ["Swiss franc", "Japanese yen", "Euro", "EUR"]),
        ("standard name", ["kilogram", "litre", "second", "square metre", "m2"]),
        ("legal form", [*FIRMS, "Acme", "Acme Inc."]),
        ("plural", ["Goose", "Geese"]),
        ("camel case", ["WORKS_AT", "worksAt"]),
        ("camel case", ["is part of", "IsPartOf"]),
        ("spacing", ["Lime stone", "Limestone"]),
        ("word order or joiner", ["Oak", "Pine", "Oak and pine", "Pine/Oak"]),
    ],
)
def test_each_rewrite_names_itself(analyse, reason, texts):
    analysed = analyse(texts)
    assert analysed.merged == {frozenset(texts[-2:])}
    assert analysed.reasons(texts[-1]) == {reason}


@pytest.mark.parametrize(
    "texts",
    [
        ["Unknown", "N/A"],
        ["Łódź", "Lodz"],
        ["Smørrebrød", "Smorrebrod"],
        ["Straße", "Strasse"],
        ["İzmir", "Izmir"],
        ["Diyarbakır", "DIYARBAKIR"],
        ["Café théâtre", "Cafe theatre"],
        ["كتاب", "کتاب", "كِتَاب", "كتـــاب"],
        ["طبيب", "طبیب", "\u200fطبيب"],
        ["Hawaii", "Hawai'i", "Hawai’i", "Hawaiʻi", "Hawaiʼi", "Hawai`i", "Hawai´i"],
        ["m2", "m²"],
    ],
    ids=lambda texts: texts[0],
)
def test_letters_fold_completely(analyse, texts):
    counts = {text: 1 if index else 30 for index, text in enumerate(texts)}
    assert analyse(counts).merged == {frozenset(texts)}


@pytest.mark.parametrize(
    "texts",
    [
        ["ano", "año"],
        ["ma", "má", "mà", "mã"],
        ["mW", "MW"],
        ["Russia", "Soviet Union", *COUNTRIES],
        ["UK", "Ukraine", *COUNTRIES],
        ["Single", "1", "First"],
        ["5", "5:00"],
        ["007", "7"],
    ],
    ids=lambda texts: texts[0],
)
def test_what_may_carry_meaning_stays(analyse, texts):
    assert not analyse(dict.fromkeys(texts, 10)).merged


def test_a_vocabulary_needs_enough_values_that_fit_it(analyse):
    assert not analyse(["Oak", "Elm", "Ash", "Fir", "Yew", "Germany", "DE"]).merged


def test_stars_and_none_are_answers(analyse):
    analysed = analyse(["Steel", "None", "**", "n/a", ",", "?"])
    assert analysed.merged == {frozenset({"n/a", ",", "?"})}
    assert not any(analysed.node(text).placeholder for text in ("None", "**"))


WORDS = st.sampled_from(["red", "oak", "north", "mill", "stone"])


@given(st.lists(WORDS, min_size=2, max_size=4, unique=True), st.sampled_from(" -/"), st.randoms())
def test_no_rule_reorders_words_that_do_not_stand_alone(analyse, words, joiner, generator):
    texts = {joiner.join(words), joiner.join(generator.sample(words, len(words)))}
    assert not analyse(sorted(texts)).merged


@given(WORDS, st.sets(st.sampled_from(["", "+", "++", "*", "**", "?", "%", "★"]), min_size=1))
def test_no_rule_drops_a_sign(analyse, word, signs):
    assert not analyse([word + sign for sign in sorted(signs)]).merged
