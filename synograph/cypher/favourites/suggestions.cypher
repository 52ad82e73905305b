// Suggested merges
WITH '' AS name  // a property's name or IRI; if empty, all
MATCH (property:Property)<-[:OF]-(synset) WHERE synset.suggestions IS NOT NULL AND
// include: favourites/named
MATCH (synset)<-[membership:IN]-(value)-[link:SIMILAR]->(other)-[held:IN]->(far)
WHERE far <> synset AND synset.suggestions CONTAINS far.id
RETURN synset, membership, value, link, other, held, far ORDER BY link.weight DESC LIMIT 4
