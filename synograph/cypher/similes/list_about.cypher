UNWIND $pages AS page
CALL (page) {
  CALL (page) {
    MATCH (word:Word)-[edge:LIKE]-() WHERE word.norm IN page.words
    RETURN edge
    UNION
    MATCH ()-[edge:LIKE]->() WHERE edge.attribute IN page.words
    RETURN edge
  }
  WITH edge, startNode(edge) AS tenor, endNode(edge) AS vehicle
  WHERE edge.recipe IN $recipes AND NOT edge.offensive AND
    // include: decisions/not_rejected
    AND (NOT page.public OR
      // include: similes/is_common
    )
    AND (page.tenor IS NULL OR tenor.norm = page.tenor)
    AND (page.attribute IS NULL OR toLower(edge.attribute) = page.attribute)
    AND (page.vehicle IS NULL OR vehicle.norm = page.vehicle)
  WITH edge, [-edge.score, edge.probe, edge.sentence] AS position ORDER BY position
  RETURN count(edge) AS total,
    collect(CASE WHEN page.after IS NULL OR position > page.after THEN edge END) AS following
}
RETURN page.index AS index, total, [edge IN following[..page.size] |
  // include: similes/edge
] AS edges
