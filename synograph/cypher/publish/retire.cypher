UNWIND $rows AS row
MATCH (node:Synset {id: row[0]})
// include: own/delete
CREATE (:Retired {id: row[0], successor: row[1]})
WITH row
// Ids retired earlier are pointed on, so that every id is one step from its synset.
MATCH (earlier:Retired {successor: row[0]})
SET earlier.successor = row[1]
