MATCH (decision:Decision)
WHERE ($kinds IS NULL OR decision.kind IN $kinds) AND
  // include: own/decision
RETURN properties(decision) AS decision
