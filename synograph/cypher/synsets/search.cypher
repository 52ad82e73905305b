UNWIND range(0, size($queries) - 1) AS index
WITH index, $queries[index] AS query
WITH index, query,
// include: properties/leader
AS leader
CALL (query, leader) {
  CALL db.index.fulltext.queryNodes('synograph_search', query.lucene) YIELD node, score
  WHERE leader IS NULL OR node.property IS NULL OR node.property = leader
     OR node.pooled_key IS NOT NULL
  MATCH (node)-[:IN|EXPANDS]->(synset)-[:OF]->(owner)
  WHERE (leader IS NULL OR owner.iri = leader) AND synset.count >= query.least
  WITH synset, score, CASE
    WHEN node:Expression THEN 3
    WHEN node.norm = query.norm THEN 0
    WHEN toLower(node.text) STARTS WITH query.typed THEN 1
    ELSE 2
  END AS rank
  // The score falls by whole points with each word that has a slip.
  WITH synset, min([-round(score), rank]) AS fit
  ORDER BY fit, synset.count DESC, synset.id
  RETURN collect(synset) AS found
}
UNWIND found[..query.first] AS synset
RETURN index,
// include: synsets/whole
