synset.size >= query.wanted.min_members AND synset.confidence <= query.wanted.max_confidence
  AND synset.placeholder = coalesce(query.wanted.placeholder, synset.placeholder)
  AND NOT (query.wanted.top AND EXISTS { (synset)-[:BROADER]->(:Synset) })
