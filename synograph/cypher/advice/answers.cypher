UNWIND $iris AS iri
MATCH (answer:Answer {property: iri}) WHERE
  // include: own/answer
RETURN properties(answer) AS answer
ORDER BY answer.id
