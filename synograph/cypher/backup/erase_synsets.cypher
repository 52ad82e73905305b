// A synset that the user's edges lead to stays, emptied, since the backup may have it too.
MATCH (synset:Synset)-[:OF]->(:Property) WHERE
  // include: own/synset
WITH synset LIMIT $limit
CALL (synset) {
  MATCH (synset)<-[:IN]-(node:Value)
  // include: own/detach
  REMOVE node.norm, node.pooled_key
}
// include: own/delete_expressions
WITH synset AS node
// include: own/detach
WITH node
CALL (node) {
  WITH node WHERE NOT EXISTS { (node)--() }
  DELETE node
}
RETURN count(*) AS erased
