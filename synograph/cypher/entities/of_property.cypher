// Where parts are counted, they stand in for their lists.
MATCH (:Property {iri: $property})<-[:OF]-(synset)
WHERE NOT $parts OR synset.parts IS NULL
RETURN synset.id, COLLECT {
  // include: entities/holders
} AS nodes
