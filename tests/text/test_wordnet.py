from synograph.text.wordnet import ANTONYM, PERTAINS_TO


def test_inflections_lead_to_their_lemmas(wordnet):
    assert wordnet.base_forms("wolves", "n") == ["wolf"]
    assert wordnet.base_forms("paved", "v") == ["pave"]
    assert wordnet.base_forms("asphlat", "n") == []


def test_synonyms_include_phrases(wordnet):
    assert {"usa", "united states of america"} <= wordnet.synonyms("united states", "n")


def test_pointers_start_at_one_word_of_a_sense(wordnet):
    def related(lemma, symbol):
        senses = wordnet.senses(lemma, "a")
        return {word for sense in senses for word in wordnet.related_words(lemma, sense, symbol)}

    assert "female" in related("male", ANTONYM)
    assert "france" in related("french", PERTAINS_TO)


def test_common_words_have_a_higher_frequency(wordnet):
    assert wordnet.frequency("good", "a") > wordnet.frequency("thorny", "a")
