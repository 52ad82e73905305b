// Deletes the edges that publishing has given `node`.
FOREACH (edge IN [
  (node)-[edge:IN|OF|PART|EXPANDS|SIMILAR]-(:Value|Synset|Property|Expression)
  WHERE NOT edge:SIMILAR OR edge.reasons IS NOT NULL | edge
] | DELETE edge)
