MATCH (synset:Synset)-[edge:BROADER]->(broad:Synset) WHERE edge.reason IS NOT NULL AND
  // include: own/synset
RETURN [synset.id, broad.id, edge.probability, edge.reason]
