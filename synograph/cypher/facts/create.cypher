// The facts of new entities. A row names its values by their places in $keys, so each is sought once.
WITH [key IN $keys | head(COLLECT { MATCH (value:Value {key: key}) RETURN value })] AS values
UNWIND $rows AS row
CREATE (entity:Entity {iri: row[0], name: row[1]})
WITH entity, row, values
UNWIND row[2] AS place
WITH entity, row[0] AS subject, values[place] AS value
WHERE value IS NOT NULL
CREATE (entity)-[:HAS {sources: nullIf([$source], [0])}]->(value)
WITH subject, value.property AS property
// include: facts/tally
