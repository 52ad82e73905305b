UNWIND $rows AS row
MATCH (entity:Entity {iri: row[0]})
UNWIND row[1] AS key
MATCH (value:Value {key: key})
OPTIONAL MATCH (entity)-[fact:HAS]->(value)
WITH row[0] AS subject, entity, value, fact, coalesce(fact.sources, [0]) AS ids
FOREACH (known IN CASE WHEN fact IS NOT NULL AND NOT $source IN ids THEN [fact] END |
  SET known.sources = [id IN ids WHERE id < $source] + $source + [id IN ids WHERE id > $source])
WITH subject, entity, value, fact WHERE fact IS NULL
CREATE (entity)-[:HAS {sources: nullIf([$source], [0])}]->(value)
WITH subject, value.property AS property
// include: facts/tally
