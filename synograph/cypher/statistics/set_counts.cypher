// A value without facts stays for as long as a published synset has it.
UNWIND $rows AS row
MATCH (value:Value {key: row[0]})
SET value.count = row[1]
WITH value AS node WHERE node.count = 0 AND NOT EXISTS { (node)-[:IN]->(:Synset) }
// include: own/delete
