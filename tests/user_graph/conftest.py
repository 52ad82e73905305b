"""A second Neo4j, which holds a user's property graph and no store."""

import pytest

from synograph import Synograph
from tests.conftest import connected

ODD_LABEL, ODD_KEY = "Odd `one` \\u0060", "my `key`.x"
GRAPH = """
    UNWIND range(1, 40) AS n
    CREATE (person:Entity {
      name: 'p' + n, age: n, embedding: [0.5, n],
      city: CASE n WHEN 1 THEN 'OSLO' WHEN 2 THEN 'Oslo ' ELSE ['Oslo', 'Rome'][n % 2] END,
      tags: CASE n WHEN 1 THEN ['JAZZ', '', 'Folk'] ELSE ['Jazz', 'Folk'] END
    })
    CREATE (firm:$(CASE n WHEN 1 THEN 'firm' ELSE 'Firm' END))
    CREATE (person)-[:$(CASE n WHEN 1 THEN 'works_at' ELSE 'WORKS_AT' END) {
      role: CASE n WHEN 1 THEN 'CLERK' ELSE 'Clerk' END
    }]->(firm)
    CREATE (person)-[:FOUNDED]->(firm)
    FOREACH (_ IN CASE WHEN n < 3 THEN [1] END | CREATE (firm)-[:FOUNDED_BY]->(person))
    CREATE (odd:$($label))
    SET odd[$key] = CASE n WHEN 1 THEN 'RED' ELSE 'Red' END
"""


@pytest.fixture(scope="package")
def second_server(tmp_path_factory, pytestconfig):
    kept = pytestconfig.getoption("scratch_store")
    folder = f"{kept}-graph" if kept else tmp_path_factory.mktemp("graph")
    with Synograph(folder, heap="512MiB", page_cache="32MiB") as owner:
        try:
            if not owner.db.exists() or not owner.db.status().running:
                owner.db.start()
            with connected(owner) as server:
                for (name,) in server.cypher("SHOW CONSTRAINTS YIELD name"):
                    server.cypher("DROP CONSTRAINT $name", name=name)
                server.address = server.status.uri
                yield server
        finally:
            if not kept:
                owner.db.stop()


@pytest.fixture
def theirs(second_server, monkeypatch):
    second_server.cypher("MATCH (n) DETACH DELETE n")
    second_server.cypher(GRAPH, label=ODD_LABEL, key=ODD_KEY)
    monkeypatch.setenv("SYNOGRAPH_SOURCE_PASSWORD", second_server.status.password)
    return second_server
