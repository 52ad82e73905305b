// One record for many entities, because the driver takes far longer over a record than over an item.
MATCH (entity:Entity)
WHERE entity.iri > $after
WITH entity, entity.iri AS iri ORDER BY iri LIMIT $first
WITH iri, [(entity)-[fact:HAS]->(value:Value) WHERE 0 IN coalesce(fact.sources, [0]) AND
  // include: own/value
| value] AS values
RETURN collect(iri) AS subjects, collect([value IN values
  WHERE ($iris IS NULL OR value.property IN $iris) AND ($language = '' OR value.language IS NULL
    OR value.language IN ['mul', $language] OR value.language STARTS WITH $language + '-')
  | value.key
]) AS keys, sum(size(values)) AS facts
