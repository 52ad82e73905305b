// Deletes the edges that publishing has given `node`.
FOREACH (edge IN [
  (node)-[edge:IN|OF|PART|EXPANDS|SIMILAR|BROADER]-(:Value|Synset|Property|Expression)
  WHERE NOT edge:SIMILAR|BROADER OR coalesce(edge.reasons, edge.reason) IS NOT NULL | edge
] | DELETE edge)
