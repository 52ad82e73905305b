from concurrent.futures import ThreadPoolExecutor

import pytest

from synograph import SynographError
from synograph.mining.miner import Miner
from tests.curation.conftest import SURFACES
from tests.facts import ONTOLOGY, contents, groups, texts, write_facts
from tests.similes.small_models import use_small_models


def decide_one_of_each(curation):
    outcomes = [
        curation.join("tarmac", "Asphalt", "surface"),
        curation.separate("Grey", "Gray", "surface"),
        curation.eject("Asphalts", "surface"),
        curation.label("Asphalt", "Blacktop", "surface"),
        curation.approve("Asphalt", "surface"),
        curation.ignore("zzz", "surface"),
        curation.add_variant("Grass", "Lawn", "surface"),
    ]
    return [outcome.decision for outcome in outcomes]


def test_decisions_act_at_once_and_a_build_gives_the_same(curation, synograph, server):
    (tarmac,) = synograph.lookup("Tarmac")
    revision = synograph.revision()
    decide_one_of_each(curation)
    assert synograph.revision() > revision
    merged = synograph.synset(tarmac.id)
    assert (merged.label, merged.confidence) == ("Blacktop", 1)
    assert texts(merged) == ["Asphalt", "Tarmac", "asphalt", "tarmac"]
    assert groups(synograph) >= {frozenset({each}) for each in ("Grey", "Gray", "Asphalts")}
    assert synograph.lookup("zzz")[0].placeholder
    assert synograph.resolve(["lawns"], "surface")[0].synset.label == "Grass"
    curated = contents(server)
    synograph.build(again=True)
    assert contents(server) == curated


def test_undoing_in_any_order_brings_back_the_same_store(curation, synograph, server):
    def published():
        return [row for row in contents(server) if "Retired" not in row]

    before = published()
    decisions = decide_one_of_each(curation)
    synograph.build(again=True)
    for decision in decisions[1::2] + decisions[::2]:
        curation.undo(decision.id)
    assert published() == before


def test_decisions_outlast_their_values_and_their_property(curation, synograph, surfaces, tmp_path):
    decisions = decide_one_of_each(curation)
    replacing = {"replace": True, "force": True}
    expected = {(each.label, *texts(each)) for each in synograph.synsets()}
    synograph.build(write_facts(tmp_path / "b.nt", surface={"Asphalt": 3}), **replacing)
    assert [each.label for each in synograph.synsets()] == ["Blacktop"]
    synograph.build(write_facts(tmp_path / "c.nt", other={"x": 1}), **replacing)
    assert curation.decisions(f"{ONTOLOGY}surface") == decisions
    synograph.build(surfaces, **replacing)
    assert {(each.label, *texts(each)) for each in synograph.synsets()} == expected


def test_a_decision_made_while_its_property_is_mined_is_kept(curation, synograph, monkeypatch):
    mine = Miner.group

    def mine_and_decide(*arguments):
        curation.join("Tarmac", "Asphalt", "surface")
        return mine(*arguments)

    monkeypatch.setattr(Miner, "group", mine_and_decide)
    synograph.build(again=True)
    assert "Tarmac" in texts(synograph.lookup("Asphalt")[0])


def test_of_two_contradicting_decisions_made_at_once_just_one_stands(curation):
    with ThreadPoolExecutor() as pool:
        deciding = (curation.join, curation.separate)
        attempts = [pool.submit(decide, "Tarmac", "Asphalt", "surface") for decide in deciding]
    (standing,) = curation.decisions()
    (refusal,) = filter(None, (attempt.exception() for attempt in attempts))
    assert standing.id in str(refusal)


def test_what_makes_no_sense_is_refused_and_changes_nothing(curation, synograph, server):
    join = curation.join("Tarmac", "Asphalt", "surface").decision
    apart = curation.separate("tarmac", "Grass", "surface").decision
    ids = [synograph.lookup(text)[0].id for text in ("Asphalt", "Grass")]
    before = contents(server)
    for decide, arguments, message in [
        (curation.eject, ["Tarmac"], f"{join.id} .*by tester"),
        (curation.join, ids, apart.id),
        (curation.join, ["Tarmac", "Tarmac"], "the same value"),
        (curation.join, ["Tarmak", "Grass"], 'Did you mean "Tarmac"'),
        (curation.eject, ["Paved"], "alone"),
        (curation.label, ["Paved", " "], "empty"),
        (curation.label, ["Paved", "x" * 301], "300 characters"),
        (curation.label, ["Paved", "\udc80"], "Unicode"),
        (curation.add_variant, ["Paved", "tarmacs!"], "Join them"),
        (curation.reject_expression, ["Sealed"], "No synset"),
    ]:
        with pytest.raises(SynographError, match=message):
            decide(*arguments, "surface")
    assert curation.signed("another").join("Asphalt", "Tarmac", "surface").decision == join
    assert contents(server) == before


def test_values_with_one_text_are_told_apart_and_may_await_a_build(curation, synograph, tmp_path):
    lines = (f"<urn:a> <{ONTOLOGY}surface> {each} .\n" for each in ('"Gras"@de', '"Gras"@nl'))
    (tmp_path / "b.nt").write_text("".join(lines) + f"<urn:a> <{ONTOLOGY}surface> <urn:sod> .\n")
    synograph.load(tmp_path / "b.nt")
    curation.join("urn:sod", "Grass", "surface")
    synograph.build()
    with pytest.raises(SynographError, match='"Gras"@de'):
        curation.join("Gras", "Grass", "surface")
    (synset,) = curation.join('"Gras"@de', "Grass", "surface").synsets
    assert {("de", ""), ("", "urn:sod")} < {(each.language, each.iri) for each in synset.members}


def test_a_rejected_expression_stays_away(curation, synograph, tmp_path):
    (tmp_path / "lexicon.txt").write_text("Asphalt, Blacktop\n")
    synograph.build(lexicons=[tmp_path / "lexicon.txt"])
    assert synograph.lookup("Blacktop")
    rejection = curation.reject_expression("blacktop", "surface").decision
    synograph.build(again=True)
    assert not synograph.lookup("Blacktop")
    with pytest.raises(SynographError, match=rejection.id):
        curation.signed("another").add_variant("Asphalt", "Blacktop", "surface")
    curation.undo(rejection.id)
    assert synograph.lookup("Blacktop")


def test_a_mark_overrules_the_score_and_the_options(synograph, tmp_path):
    facts = {"side": {"Left": 20, "Right": 9}, "motto": dict.fromkeys(SURFACES, 1)}
    synograph.build(write_facts(tmp_path / "a.nt", **facts), fast=True)
    curation = synograph.curation.signed("tester")

    def mined():
        return [each.name for each in synograph.properties() if each.synset_count]

    assert mined() == ["side"]
    curation.mark("motto", categorical=True)
    mark = curation.mark("side", categorical=False).decision
    assert mined() == ["motto"]
    synograph.build(write_facts(tmp_path / "b.nt", side={"Both": 5}), all_properties=True)
    (motto,) = synograph.properties(categorical=True)
    assert (mined(), motto.name, motto.reason) == (["motto"], "motto", "marked by tester")
    with pytest.raises(SynographError, match=mark.id):
        synograph.build(properties=["side"])
    curation.undo(mark.id)
    assert mined() == ["motto", "side"]


def test_a_rejected_simile_is_given_nowhere(synograph, monkeypatch):
    use_small_models(monkeypatch)
    similes, curation = synograph.similes, synograph.curation

    def vehicles():
        found = [similes.generate("Lake", "cold"), similes.stored(tenor="lake"), similes.stored()]
        return [each[0].vehicle for each in found]

    best, second = (each.vehicle for each in similes.generate("lake", "cold", first=2))
    curation.reject_simile("pond", "cold", second)
    rejection = curation.reject_simile(None, "Cold", best).decision
    similes.forget(everything=True)
    assert vehicles() == vehicles() == [second] * 3  # from the model, and then from the store
    curation.undo(rejection.id)
    assert vehicles() == [best] * 3
