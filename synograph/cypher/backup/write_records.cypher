UNWIND $rows AS row
WITH row WHERE row[0] STARTS WITH 'Synograph'
CREATE (node:$(row[0]))
SET node = row[1]
