import pytest

from synograph.mining.rules.vetoes import Veto
from tests.mining.mined import MESSY


@pytest.fixture
def score(analyse):
    def score(common, rare, *others):
        analysis = analyse(MESSY | {common: 50} | dict.fromkeys([rare, *others], 1)).analysis
        return analysis.scored[analysis.positions[rare], analysis.positions[common]]

    return score


@pytest.mark.parametrize(
    ("common", "rare", "doubt"),
    [
        ("2/week", "2 weeks", Veto.LOOK_ALIKE),
        ("Third floor", "Three floors", Veto.LOOK_ALIKE),
        ("4th bedroom", "4 bedrooms", Veto.LOOK_ALIKE),
        ("KQED radio", "KQEI radio", Veto.LOOK_ALIKE),
        ("TVN channel", "TVNS channel", Veto.LOOK_ALIKE),
        ("Regional Distributor", "Regional Distribution", Veto.LOOK_ALIKE),
        ("Cloud hosting", "Cloudflare hosting", Veto.LOOK_ALIKE),
        ("Basket maker", "Bat maker", Veto.LOOK_ALIKE),
        ("Site vrn", "Site vrx", Veto.LOOK_ALIKE),
        ("Slate/Marble", "Slate/Cultured marble", Veto.REPLACED),
        ("Light fuel oil", "Light crude oil", Veto.REPLACED),
        ("4th bedroom", "4 bedroom", None),
        ("2 per week", "2 per wek", None),
        ("PAVED ROAD", "PAVD ROAD", None),
    ],
)
def test_words_that_correspond_may_still_be_other_things(score, common, rare, doubt):
    assert score(common, rare).veto == doubt


def test_a_shortened_word_is_no_bridge_between_two(score):
    assert score("Site Eng.", "Site Engineer").veto is None
    assert score("Site Eng.", "Site Engineer", "Site Engraver").veto == Veto.AMBIGUOUS


def test_initials_stand_for_a_whole_value(analyse):
    def reasons(long):
        analysis = analyse(MESSY | {long: 50, "RB": 1}).analysis
        found = analysis.scored.get((analysis.positions["RB"], analysis.positions[long]))
        return found.reasons if found else ()

    assert "abbreviation" in reasons("Red brick")
    assert "abbreviation" not in reasons("Red brick wall")


def test_a_word_that_comes_twice_is_still_an_extra_word(score):
    assert "extra words" in score("Oak", "Pine-Oak-Pine").reasons
    assert not score("Oak", "Pine-Oak-Pine").is_sure(0.5)
