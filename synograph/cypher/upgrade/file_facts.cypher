MATCH (entity:Entity) WHERE entity.iri > $after
WITH entity ORDER BY entity.iri LIMIT $first
CALL (entity) {
  MATCH (entity)-[fact:HAS]->(value:Value) WHERE
    // include: own/value
  WITH entity, fact, value.property AS iri WHERE
    // include: upgrade/is_column
  SET fact.sources = [$ids[
    // include: upgrade/row_prefix
  ]]
}
RETURN max(entity.iri)
