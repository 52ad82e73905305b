MATCH (tenor:Word)-[edge:LIKE]->(vehicle:Word) WHERE
  // include: own/simile
WITH edge, [tenor, vehicle] AS words LIMIT $limit
DELETE edge
WITH count(*) AS erased, collect(words) AS pairs
CALL (pairs) {
  // include: similes/forget_words
}
RETURN erased
