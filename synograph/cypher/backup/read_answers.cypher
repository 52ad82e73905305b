MATCH (answer:Answer) WHERE
  // include: own/answer
RETURN properties(answer)
