// A member may have lost its last fact since it was published, and then is not among the facts.
UNWIND $rows AS row
MATCH (property:Property {iri: row.property})
MERGE (synset:Synset {id: row.synset.id})
CREATE (synset)-[:OF]->(property)
SET synset = row.synset
FOREACH (member IN row.members |
  MERGE (value:Value {key: member[0].key})
  CREATE (value)-[edge:IN]->(synset)
  SET value = member[0], edge = member[1])
FOREACH (expression IN row.expressions |
  CREATE (node:Expression)-[edge:EXPANDS]->(synset)
  SET node = expression[0], edge = expression[1])
