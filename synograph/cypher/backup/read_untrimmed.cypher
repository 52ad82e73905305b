MATCH (value:Value) WHERE value.untrimmed IS NOT NULL AND
  // include: own/value
RETURN [value.key, value.untrimmed]
