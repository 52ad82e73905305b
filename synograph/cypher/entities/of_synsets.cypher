UNWIND $ids AS id
RETURN COLLECT {
  MATCH (synset:Synset {id: id})
  // include: entities/holders
} AS nodes
