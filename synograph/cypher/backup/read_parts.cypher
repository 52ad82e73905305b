MATCH (value:Value)-[:PART]->(synset:Synset) WHERE
  // include: own/synset
RETURN [value.key, synset.id]
