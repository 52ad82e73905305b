UNWIND $ids AS id
RETURN COLLECT {
  MATCH (:Synset {id: id})<-[:BROADER]-(narrow:Synset)
  RETURN narrow.id ORDER BY narrow.count DESC, narrow.id
} AS ids
