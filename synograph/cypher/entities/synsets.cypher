UNWIND $queries AS query
WITH query,
// include: properties/leader
AS leader
RETURN COLLECT {
  MATCH (:Entity {iri: query.iri})-[:HAS]->()-[:IN]->(holder)-[:OF]->(owner)
  WHERE leader IS NULL OR owner.iri = leader
  MATCH (holder)
    ((list WHERE query.parts AND list.parts IS NOT NULL)<-[:IN]-()-[:PART]->()){0,4} (synset)
  WITH DISTINCT synset, owner ORDER BY owner.iri, synset.count DESC, synset.id
  RETURN synset.id
}[..query.first] AS ids
