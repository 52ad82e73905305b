from collections import Counter

import pytest

from synograph.mining import sem4sap
from synograph.mining.pieces import piece_frequencies
from tests.mining.mined import values_of

TEXTS = ["asphalt", "grass", "asphalt paved", "grass strip", "old asphalt", "mown grass"]


def test_text_similarity_weighs_pieces_by_their_frequency():
    assert piece_frequencies([("ab", 3), ("ac", 1)]) == Counter(a=4, b=3, ab=3, c=1, ac=1)
    only_text = sem4sap.Factors(embedding=False)
    similarity = sem4sap.similarities(values_of({"ab": 3, "ac": 1}), None, only_text)
    assert similarity[0, 1] == pytest.approx(4 / 12, abs=0.001)


def test_values_gather_round_their_common_pieces(mine):
    mined = mine(dict.fromkeys(TEXTS, 5), method="sem4sap")
    assert mined.together(*TEXTS[::2])
    assert mined.together(*TEXTS[1::2])
    assert len(mined.groups) == 2
    assert {link.reasons for link in mined.links} == {("TS x DRS",)}


def test_a_lexicon_entry_is_a_node_that_joins_its_terms(mine, tmp_path):
    lexicon = tmp_path / "synonyms.txt"
    lexicon.write_text("qq, zz, ww\n")
    counts = dict.fromkeys([*TEXTS, "qq", "zz"], 5)
    assert not mine(counts, method="sem4sap").together("qq", "zz")
    assert mine(counts, method="sem4sap", lexicons=[str(lexicon)]).together("qq", "zz")


def test_values_past_the_cap_stand_alone(mine, monkeypatch):
    monkeypatch.setattr(sem4sap, "MAX_VALUES", 4)
    mined = mine(TEXTS, method="sem4sap")
    assert [len(mined.group(text).members) for text in TEXTS] == [2, 2, 2, 2, 1, 1]
