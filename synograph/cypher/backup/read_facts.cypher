MATCH (entity:Entity) WHERE entity.iri IS NOT NULL
RETURN [entity.iri, [(entity)-[fact:HAS]->(value:Value) WHERE
  // include: own/value
| [
  value.property, coalesce(value.iri, value.text), value.iri IS NOT NULL,
  coalesce(value.language, ''), coalesce(value.datatype, '')
] + coalesce(fact.sources, [])]]
