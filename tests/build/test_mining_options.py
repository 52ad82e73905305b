import pytest

from synograph import Synograph, SynographError
from synograph.mining.scoring.model import shipped_scorer
from synograph.store import files
from tests.facts import groups, write_facts

SEATS = {"Sofa": 30, "Stool": 20, "Chesterfield": 5}


def test_a_lexicon_is_remembered_followed_and_forgotten(synograph, tmp_path):
    lexicon = tmp_path / "synonyms.txt"
    lexicon.write_text("sofa, chesterfield, davenport\n")
    synograph.build(write_facts(tmp_path / "a.nt", seat=SEATS), lexicons=[lexicon], fast=True)
    assert groups(synograph) == {frozenset({"Sofa", "Chesterfield"}), frozenset({"Stool"})}
    assert [synset.label for synset in synograph.lookup("Davenport")] == ["Sofa"]
    assert not synograph.build().mined

    lexicon.write_text("stool, chesterfield, pouffe\n")
    synograph.build()
    assert frozenset({"Stool", "Chesterfield"}) in groups(synograph)

    lexicon.unlink()
    assert not synograph.build().mined
    synograph.build(unset=["lexicons"])
    assert len(groups(synograph)) == 3


def test_a_restored_store_has_its_lexicon_and_scorer_without_their_files(
    synograph, server, tmp_path
):
    lexicon, scorer = tmp_path / "synonyms.txt", tmp_path / "scorer.json"
    lexicon.write_text("davenport, chesterfield => sofa\n")
    scorer.write_text(shipped_scorer().text())
    seats = write_facts(tmp_path / "a.nt", seat=SEATS)
    synograph.build(seats, lexicons=[lexicon], scorer=scorer, fast=True)
    synograph.db.backup(tmp_path / "backup")
    lexicon.unlink(), scorer.unlink(), server.empty()
    synograph.db.restore(tmp_path / "backup")
    assert synograph.resolve(["Davenports"], "seat")[0].synset.label == "sofa"
    assert not synograph.build().mined


def test_huge_redirects_stay_outside_and_are_missed(synograph, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_KEPT_REDIRECTS", 0)
    redirects = tmp_path / "redirects.nt"
    redirects.write_text("<http://x.org/Couch> <http://x.org/redirect> <http://x.org/Sofa> .\n")
    synograph.build(write_facts(tmp_path / "a.nt", seat=SEATS), lexicons=[redirects], fast=True)
    redirects.unlink()
    for use in (synograph.build, lambda: synograph.resolve(["couch"], "seat")):
        with pytest.raises(SynographError, match=r"redirects\.nt.*--unset lexicon"):
            use()


def test_the_models_are_remembered_until_they_are_unset(synograph, server, tmp_path):
    other = "google/bert_uncased_L-2_H-128_A-2"
    with Synograph(server.store, encoder=other) as first:
        first.build(write_facts(tmp_path / "a.nt", seat={"Sofa": 30}))
    assert not synograph.build().mined
    assert synograph.build(unset=["models"]).mined


def test_a_bad_lexicon_fails_the_build_before_it_loads(synograph, tmp_path):
    with pytest.raises(SynographError, match="no lexicon file"):
        synograph.build(write_facts(tmp_path / "a.nt", seat=SEATS), lexicons=[tmp_path / "none"])
    assert not synograph.properties()


def test_resolve_takes_unseen_spellings_and_obeys_the_vetoes(synograph, tmp_path):
    counts = {"male": 30, "Division I": 9, "Division II": 9, "Granite/Slate": 9, "active": 9}
    synograph.build(write_facts(tmp_path / "a.nt", kind=counts), all_properties=True, fast=True)
    expected = {
        "male": "male",
        "MALES": "male",
        "division two": "Division II",
        "Grnaite/Slate": "Granite/Slate",
        **dict.fromkeys(["female", "Division III", "inactive", "Granite", " "]),
    }
    matches = synograph.resolve(list(expected), "kind")
    assert [match and match.synset.label for match in matches] == list(expected.values())
    assert 1 == matches[0].score > matches[1].score > matches[3].score
