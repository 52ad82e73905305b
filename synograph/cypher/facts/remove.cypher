// Values are left to measuring, which knows those that a published synset still needs.
UNWIND $rows AS row
MATCH (entity:Entity {iri: row[0]})
CALL (entity, row) {
  UNWIND row[1] AS key
  MATCH (value:Value {key: key})
  WITH entity, value
  MATCH (entity)-[fact:HAS]->(value)
  WITH fact, value, [id IN coalesce(fact.sources, [0]) WHERE id <> coalesce($source, id)] AS others
  FOREACH (shared IN CASE WHEN others <> [] THEN [fact] END | SET shared.sources = nullIf(others, [0]))
  WITH fact, value, others WHERE others = []
  DELETE fact
  RETURN collect(value.property) AS properties
}
CALL (entity, properties) {
  WITH entity, properties  // one that the user has added to is theirs as well
  WHERE size(properties) > 0 AND NOT EXISTS { (entity)--() }
    AND size(keys(entity)) = 2 AND size(labels(entity)) = 1
  DELETE entity
}
UNWIND properties AS property
WITH row[0] AS subject, property
// include: facts/tally
