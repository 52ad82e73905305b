UNWIND $rows AS row
MATCH (narrow:Synset {id: row[0]})
MATCH (broad:Synset {id: row[1]})
CREATE (narrow)-[:BROADER {probability: row[2], reason: row[3]}]->(broad)
