MATCH (property:Property) WHERE
  // include: own/property
SET property = property {.iri, .name, .local_name, synset_count: 0, stale: true}
