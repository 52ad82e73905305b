// One that has no facts, and that the backup does not bring back, is dropped afterwards.
MATCH (property:Property) WHERE
  // include: own/property
SET property = property {.iri, .name, .local_name, synset_count: 0, triples: 0, stale: CASE
  WHEN EXISTS { (:Value {property: property.iri})<-[:HAS]-(:Entity) } THEN true
END}
