CALL () {
  MATCH ()-[edge:LIKE]->() WHERE edge.recipe IN $recipes AND NOT edge.offensive AND
    // include: decisions/not_rejected
    AND (NOT $public OR
      // include: similes/is_common
    )
  WITH edge, [-edge.score, edge.probe, edge.sentence] AS position
  WHERE $after IS NULL OR position > $after
  WITH edge ORDER BY position LIMIT $size
  RETURN collect(
    // include: similes/edge
  ) AS edges
}
RETURN edges, COUNT {
  ()-[edge:LIKE]->() WHERE edge.recipe IN $recipes AND NOT edge.offensive AND
    // include: decisions/not_rejected
    AND (NOT $public OR
      // include: similes/is_common
    )
} AS total
