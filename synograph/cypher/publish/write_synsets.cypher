UNWIND $rows AS row
MATCH (property:Property {iri: row.property})
MERGE (synset:Synset {id: row.node.id})
SET synset = row.node
FOREACH (former IN [(synset)-[edge:OF]->(other:Property) WHERE other <> property | edge] | DELETE former)
MERGE (synset)-[:OF]->(property)
FOREACH (expression IN row.expressions |
  CREATE (:Expression {
    text: expression.text, norm: expression.norm, origin: expression.origin,
    source: expression.source
  })-[:EXPANDS {score: expression.score}]->(synset))
WITH synset, row
CALL (synset) {
  MATCH (node:Retired {id: synset.id})
  // include: own/delete
}
UNWIND row.members AS member
MATCH (value:Value {key: member[0]})
SET value.norm = member[2], value.pooled_key = member[3]
CREATE (value)-[:IN {count: member[1], parts: member[4], kinds: member[5]}]->(synset)
