UNWIND $queries AS query
WITH query,
// include: properties/leader
AS leader
RETURN COLLECT {
  MATCH (:Entity {iri: query.iri})-[:HAS]->()-[:IN]->(holder)-[:OF]->(owner)
  WHERE leader IS NULL OR owner.iri = leader
  WITH holder, owner, query.parts AS follow
  // include: entities/parts_of_holder
  WITH DISTINCT synset, owner ORDER BY owner.iri, synset.count DESC, synset.id
  RETURN synset.id
}[..query.first] AS ids
