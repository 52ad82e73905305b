MATCH (value:Value) WHERE value.untrimmed IS NOT NULL AND
  // include: own/value
WITH value LIMIT $limit
REMOVE value.untrimmed
RETURN count(*) AS erased
