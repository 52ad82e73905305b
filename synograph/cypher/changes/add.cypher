WITH COUNT { (:SynographChange) } AS earlier
UNWIND $rows AS row
CREATE (:SynographChange {property: row[0], differences: row[1], number: earlier})
