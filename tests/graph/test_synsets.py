from concurrent.futures import ThreadPoolExecutor

import pytest

from synograph import SynographError
from synograph.core.properties import PropertyName
from synograph.core.synsets import Group
from synograph.mining.pipeline import Mined
from synograph.publish.write import MinedProperty, publish
from tests.facts import ONTOLOGY, texts, write_facts


def test_no_answer_mixes_two_revisions(synograph, tmp_path):
    counts = {f"shade {number}": 1 for number in range(60)}
    synograph.build(write_facts(tmp_path / "a.nt", colour=counts), all_properties=True)
    values = sorted((each.members[0] for each in synograph.synsets()), key=lambda v: v.text)

    def cut_at(size):
        parts = (tuple(values[:size]), tuple(values[size:]))
        return Mined([Group(str(len(part)), "en", 1.0, False, part, ()) for part in parts], [])

    def republish(times):
        name = PropertyName(f"{ONTOLOGY}colour", "colour")
        for turn in range(times):
            draft = MinedProperty(name, cut_at(10 + turn % 2 * 35), "test")
            publish(synograph.workspace.database(), [draft])

    republish(1)
    seen = set()
    with ThreadPoolExecutor() as pool:
        publishing = pool.submit(republish, 30)
        while not publishing.done():
            (synset,) = synograph.lookup(values[0].text)
            seen.add((synset.label, len(synset.members)))
        publishing.result()
    assert seen == {("10", 10), ("45", 45)}


def test_a_synset_edited_by_hand_is_withheld_until_it_is_mined_again(
    synograph, server, tmp_path, monkeypatch
):
    monkeypatch.setattr("synograph.graph.database.PAUSES", (0,))
    synograph.build(write_facts(tmp_path / "a.nt", colour={"Red": 30, "red": 1}))
    server.cypher("MATCH (:Value {text: 'red'})-[membership:IN]->() DELETE membership")
    with pytest.raises(SynographError, match="build --again"):
        synograph.lookup("Red")
    synograph.build(again=True)
    assert texts(synograph.lookup("Red")[0]) == ["Red", "red"]
