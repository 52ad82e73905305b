MATCH (change:SynographChange)
RETURN change.differences ORDER BY change.property, change.number
