MATCH (decision:Decision {id: $id}) WHERE
  // include: own/decision
RETURN properties(decision) AS decision
