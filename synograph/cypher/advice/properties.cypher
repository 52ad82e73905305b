// The answers of an exam have no property.
MATCH (answer:Answer)
WHERE answer.property <> '' AND ($model IS NULL OR answer.model = $model) AND
  // include: own/answer
RETURN DISTINCT answer.property AS iri
ORDER BY iri
