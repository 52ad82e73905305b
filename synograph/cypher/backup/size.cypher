// Neo4j keeps these counts.
RETURN COUNT { (:Entity)-[:HAS]->() } AS facts,
  COUNT { ()-[:IN]->(:Synset) } + COUNT { (:Word)-[:LIKE]->() } AS others
