UNWIND $rows AS row
MATCH (value:Value {key: row[0]})
WITH value, row[1] AS untrimmed, coalesce(value.untrimmed, []) AS known
WHERE any(cell IN untrimmed WHERE NOT cell IN known)
SET value.untrimmed = COLLECT { UNWIND known + untrimmed AS each RETURN DISTINCT each ORDER BY each }
RETURN DISTINCT value.property AS property
