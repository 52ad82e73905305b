// The most doubtful synsets
WITH '' AS name  // a property's name or IRI; if empty, all
MATCH (property:Property)<-[:OF]-(synset) WHERE synset.confidence < 1 AND
// include: favourites/named
WITH synset ORDER BY synset.confidence, synset.count DESC LIMIT 4
// Of each, the two members whose best link to a commoner one is weakest.
CALL (synset) {
  MATCH (synset)<-[membership:IN]-(value)-[link:SIMILAR]->(other)-[held:IN]->(synset)
  WITH membership, value, link, other, held ORDER BY link.weight DESC, held.count DESC
  WITH membership, value, head(collect([link, other, held])) AS best
  WHERE best[0].weight < 1
  RETURN membership, value, best ORDER BY best[0].weight, membership.count DESC LIMIT 2
}
RETURN synset, membership, value, best[0] AS link, best[1] AS other, best[2] AS held
