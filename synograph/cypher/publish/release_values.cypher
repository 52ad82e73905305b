// A value that has lost its last fact stays until now, to keep the published synset whole.
UNWIND $rows AS key
MATCH (value:Value {key: key})
REMOVE value.norm, value.pooled_key
WITH value AS node
WHERE NOT EXISTS { (node)<-[:HAS]-(:Entity) }
// include: own/delete
