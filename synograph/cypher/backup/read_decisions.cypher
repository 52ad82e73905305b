MATCH (decision:Decision) WHERE
  // include: own/decision
RETURN properties(decision)
