UNWIND $rows AS row
MERGE (source:SynographSource {id: row.id})
SET source = row, source.sample = nullIf(row.sample, [])
