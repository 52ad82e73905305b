MATCH (adviser:Adviser) WHERE
  // include: own/adviser
RETURN properties(adviser)
