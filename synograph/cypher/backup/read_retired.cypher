MATCH (retired:Retired) WHERE
  // include: own/retired
RETURN properties(retired)
