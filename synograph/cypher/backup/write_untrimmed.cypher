UNWIND $rows AS row
MATCH (value:Value {key: row[0]})
SET value.untrimmed = row[1]
