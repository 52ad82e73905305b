// One record for many entities, because the driver takes far longer over a record than over an item.
MATCH (entity:Entity)
WHERE entity.iri > $after
WITH entity, entity.iri AS iri ORDER BY iri LIMIT $first
RETURN collect(iri) AS subjects, collect([(entity)-[:HAS]->(value:Value) WHERE
  // include: own/value
| value.key]) AS keys
