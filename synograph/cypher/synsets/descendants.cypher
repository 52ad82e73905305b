UNWIND $ids AS id
OPTIONAL MATCH (retired:Retired {id: id})
MATCH (:Synset {id: coalesce(retired.successor, id)})<-[:BROADER*]-(narrow:Synset)
RETURN DISTINCT narrow.id
