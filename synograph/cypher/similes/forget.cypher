MATCH (probe:Probe) WHERE NOT probe.recipe IN $kept AND
  // include: own/probe
WITH probe AS node LIMIT $limit
CALL (node) {
  MATCH (tenor:Word)-[edge:LIKE {probe: node.key}]->(vehicle:Word)
  DELETE edge
  WITH collect([tenor, vehicle]) AS pairs
  // include: similes/forget_words
}
// include: own/delete
RETURN count(*) AS probes
