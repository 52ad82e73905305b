"""The database also holds the user's own graph, under the same labels and types."""

import gzip
from importlib.resources import files
from pathlib import Path

from tests.facts import contents, write_facts
from tests.store.conftest import FROZEN

THEIRS = """
    CREATE (ann:Person {theirs: 1})-[:LIKE {score: 1}]->(:Person:Retired {theirs: 2, id: 'bob'})
    CREATE (:Word {theirs: 3, text: 'cat'})-[:LIKE]->(:Word {theirs: 4, text: 'dog'})
    CREATE (:Entity {theirs: 5, iri: 'urn:car'})-[:HAS]->(:Value {theirs: 6, property: 'colour'})
    CREATE (:Synset {theirs: 7, id: 'dog.n.01'})-[:OF]->(:Property {theirs: 8, name: 'house'})
    CREATE (:Answer {theirs: 9, id: 'a', model: 'sage', property: 'x'}), (:Question {theirs: 10}),
      (:Decision {theirs: 11, id: 'd', kind: 'hire'}), (:Adviser {theirs: 12, model: 'human'}),
      (:Probe {theirs: 13, key: 'k', recipe: 'r'}), (:Word {theirs: 14, text: 'winter'}),
      (:Source {theirs: 15}), (:Expression {theirs: 16})
"""


def theirs(server):
    return [each for each in contents(server) if "'theirs'" in each and "'recipe', 'd2" not in each]


def test_no_command_deletes_or_copies_what_the_user_wrote(synograph, server, tmp_path):
    server.cypher(THEIRS)
    before = theirs(server)
    synograph.db.restore(FROZEN / "backup-format-1.jsonl")
    assert len(synograph.curation.decisions()) == 2
    report = synograph.db.backup(tmp_path / "backup")
    assert report.similes == 2
    assert b"theirs" not in gzip.decompress((tmp_path / "backup").read_bytes())
    assert synograph.similes.forget(everything=True) == 1
    synograph.db.restore(tmp_path / "backup", force=True)
    synograph.db.restore(FROZEN / "backup-format-2.jsonl", force=True)
    assert synograph.advice.forget() == 1
    synograph.load(write_facts(tmp_path / "a.nt", colour={"Red": 2}), replace=True, force=True)
    assert theirs(server) == before


def test_the_users_edges_to_synsets_and_values_outlast_them(synograph, server, tmp_path):
    def ends():
        found = server.cypher("MATCH (:Shop)-[:SELLS]->(end) RETURN labels(end), end.text")
        return sorted(labels for labels, _ in found)

    colours = write_facts(tmp_path / "a.nt", colour={"Red": 2})
    synograph.build(colours, all_properties=True, fast=True)
    synograph.db.backup(tmp_path / "backup")
    server.cypher("MATCH (end:Synset|Value) CREATE (:Shop)-[:SELLS]->(end)")
    synograph.db.restore(tmp_path / "backup", force=True)
    assert ends() == [["Synset"], ["Value"]]
    synograph.build(colours, remove=True)
    assert (ends(), synograph.lookup("Red")) == ([[], []], [])


def test_no_query_detaches():
    """DETACH DELETE would take the user's edges along. cypher/own/delete.cypher does not."""
    queries = Path(str(files("synograph")), "cypher").rglob("*.cypher")
    code = (line.partition("//")[0] for each in queries for line in each.read_text().splitlines())
    assert [line for line in code if "DETACH" in line] == []
