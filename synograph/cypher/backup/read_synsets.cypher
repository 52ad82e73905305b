MATCH (synset:Synset)-[:OF]->(property:Property) WHERE
  // include: own/synset
RETURN {
  synset: properties(synset),
  property: property.iri,
  members: [(synset)<-[edge:IN]-(value:Value) | [properties(value), properties(edge)]],
  expressions: [(synset)<-[edge:EXPANDS]-(node:Expression) | [properties(node), properties(edge)]]
}
