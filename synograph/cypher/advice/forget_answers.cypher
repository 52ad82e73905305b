MATCH (answer:Answer)
WHERE ($model IS NULL OR answer.model = $model) AND ($iris IS NULL OR answer.property IN $iris) AND
  // include: own/answer
WITH answer AS node, answer.property AS iri
// include: own/delete
RETURN count(nullIf(iri, '')) AS forgotten
