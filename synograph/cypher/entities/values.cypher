UNWIND $queries AS query
WITH query, head(COLLECT { MATCH (named:Property {iri: query.property}) RETURN named.pool }) AS pool
WITH query, COLLECT {
  MATCH (:Entity {iri: query.iri})-[:HAS]->(value:Value)
  WHERE query.property IS NULL OR value.property IN coalesce(pool, [query.property])
  RETURN value ORDER BY value.property, value.text, value.key
} AS values
RETURN [value IN values[query.skip..][..query.first] | [
  [value.property, coalesce(head(COLLECT {
    MATCH (property:Property {iri: value.property}) RETURN property.name
  }), value.property)],
  value {
    .text, synset: head([(value)-[:IN]->(synset) | synset.id]),
    // include: properties/value_fields
  }
]] AS page, size(values) AS total
