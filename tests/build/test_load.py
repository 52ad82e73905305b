import bz2
import gzip
import math

import pytest

from synograph import SynographError
from tests.facts import triples, write_facts


def test_loading_twice_changes_nothing(synograph, server, tmp_path):
    path = write_facts(tmp_path / "a.nt", colour={"Red": 3, "Blue": 1})
    with path.open("a") as file:
        file.write('_:b <http://example.org/p> _:c .\n_:b <http://example.org/p> "x" .\n')
    assert synograph.load(path).loaded == 6
    size = "RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges"
    before = server.cypher(size), synograph.revision()
    report = synograph.load(path)
    assert (report.read, report.loaded, report.duplicate) == (6, 0, 6)
    assert (server.cypher(size), synograph.revision()) == before


@pytest.mark.parametrize(("suffix", "compress"), [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_compressed_files_are_read(synograph, tmp_path, suffix, compress):
    path = tmp_path / f"a.nt.{suffix}"
    path.write_bytes(compress("".join(triples(colour={"Red": 3})).encode()))
    assert synograph.load(path).loaded == 3


def test_entropy_follows_the_facts(synograph, tmp_path):
    synograph.load(write_facts(tmp_path / "a.nt", colour={"Red": 4}))
    assert synograph.property("colour").entropy == 0
    synograph.load(write_facts(tmp_path / "b.nt", colour={"Blue": 2, "Green": 2}))
    colour = synograph.property("colour")
    assert (colour.triples, colour.values) == (8, 3)
    assert math.isclose(colour.entropy, 1.5)
    assert math.isclose(colour.relative_entropy, 0.5)


def test_a_value_too_long_for_an_index_is_loaded_and_found(synograph, tmp_path):
    essay = "many words " * 5000
    synograph.build(write_facts(tmp_path / "a.nt", note={essay: 1}), all_properties=True, fast=True)
    assert synograph.lookup(essay)[0].members[0].text == essay


def test_a_missing_file_is_named(synograph, tmp_path):
    with pytest.raises(SynographError, match=r"nothing\.nt"):
        synograph.load(tmp_path / "nothing.nt")


def test_a_changeset_of_dbpedia_live_clears_whole_resources(synograph, server, tmp_path):
    def write(name, *statements):
        (tmp_path / name).write_text("".join(f"<urn:{s}> <urn:p> {o} .\n" for s, o in statements))
        return tmp_path / name

    objects = ['"x"@en', "<urn:o>", '"1"^^<urn:type>']
    added = write("000001.added.nt", *(("a", each) for each in objects), ("b", '"x"'))
    clear = write("000002.clear.nt", ("a", '"anything"'), ("unknown", '"anything"'))
    synograph.load(added)
    with pytest.raises(SynographError, match="--remove"):
        synograph.load(clear)
    with pytest.raises(SynographError, match="For each in turn"):
        synograph.load(tmp_path)
    assert synograph.load(clear, remove=True).removed == 3
    assert [iri for (iri,) in server.cypher("MATCH (e)-[:HAS]->() RETURN e.iri")] == ["urn:b"]
