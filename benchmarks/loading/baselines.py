"""How one would load N-Triples without Synograph. Each returns its seconds."""

import time
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

from more_itertools import chunked
from neo4j import GraphDatabase
from pyoxigraph import Quad, RdfFormat, parse
from xopen import xopen

from synograph import Synograph
from synograph.core.facts import Fact, display_name, value_key
from synograph.ingest.rdf import fact_of

BATCH = 10_000
MERGE = """
    UNWIND $rows AS row
    MERGE (entity:Entity {iri: row.subject}) ON CREATE SET entity.name = row.name
    MERGE (value:Value {key: row.value.key}) ON CREATE SET value += row.value
    MERGE (entity)-[:HAS]->(value)
"""
LEAN_BATCH = 20_000
LEAN_KEYS = ["synograph_entity", "synograph_value"]
LEAN_MERGE = """
    UNWIND $rows AS row
    MERGE (entity:Entity {iri: row[0]})
    MERGE (value:Value {key: row[1]}) ON CREATE SET value.property = row[2], value.text = row[3]
    MERGE (entity)-[:HAS]->(value)
"""


def batched_merge(store: Path, files: Sequence[Path]) -> float:
    """The same graph under the same indexes, from the same parser and through the same driver."""
    status = Synograph(store).db.status()
    start = time.perf_counter()
    with GraphDatabase.driver(status.uri, auth=(status.username, status.password)) as driver:
        for path in files:
            with xopen(path, "rb", threads=0) as file:
                facts = (fact_of(quad, str) for quad in parse(file, RdfFormat.N_TRIPLES))
                for rows in chunked(map(_row, facts), BATCH):
                    driver.execute_query(MERGE, rows=rows, database_="neo4j")
    return time.perf_counter() - start


def lean_merge(store: Path, files: Sequence[Path]) -> float:
    """The least that holds the facts: two unique keys, no other index, and no names or tags."""
    status = Synograph(store).db.status()
    with GraphDatabase.driver(status.uri, auth=(status.username, status.password)) as driver:
        for kind, listing in (
            ("CONSTRAINT", "SHOW CONSTRAINTS YIELD name"),
            ("INDEX", "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name"),
        ):
            for (name,) in driver.execute_query(listing).records:
                if name not in LEAN_KEYS:
                    driver.execute_query(f"DROP {kind} $name", name=name)
        start = time.perf_counter()
        for path in files:
            with xopen(path, "rb", threads=0) as file:
                quads = parse(file, RdfFormat.N_TRIPLES)
                for rows in chunked(map(_lean_row, quads), LEAN_BATCH):
                    driver.execute_query(LEAN_MERGE, rows=rows, database_="neo4j")
        return time.perf_counter() - start


def _lean_row(quad: Quad) -> list[str]:
    property, text = quad.predicate.value, quad.object.value
    key = blake2b(f"{property}\n{text}".encode(), digest_size=12).hexdigest()
    return [quad.subject.value, key, property, text]


def _row(fact: Fact) -> dict[str, object]:
    value = {
        "key": value_key(fact),
        "property": fact.property,
        "text": display_name(fact.lexical) if fact.is_iri else fact.lexical,
        "iri": fact.lexical if fact.is_iri else None,
        "language": fact.language or None,
        "datatype": fact.datatype or None,
    }
    return {"subject": fact.subject, "name": display_name(fact.subject), "value": value}


def rdflib_neo4j(store: Path, files: Sequence[Path]) -> float:
    """Its graph is smaller: a literal is a property of its subject's node, and no node itself."""
    from rdflib import Graph
    from rdflib_neo4j import (
        HANDLE_MULTIVAL_STRATEGY,
        HANDLE_VOCAB_URI_STRATEGY,
        Neo4jStore,
        Neo4jStoreConfig,
    )

    status = Synograph(store).db.status()
    config = Neo4jStoreConfig(
        {"uri": status.uri, "database": "neo4j", "user": status.username, "pwd": status.password},
        batching=True,
        batch_size=BATCH,
        handle_vocab_uri_strategy=HANDLE_VOCAB_URI_STRATEGY.IGNORE,
        handle_multival_strategy=HANDLE_MULTIVAL_STRATEGY.ARRAY,
    )
    graph = Graph(store=Neo4jStore(config))
    start = time.perf_counter()
    for path in files:
        with xopen(path, "rb", threads=0) as file:
            graph.parse(file, format="nt")
    graph.close(commit_pending_transaction=True)
    return time.perf_counter() - start
