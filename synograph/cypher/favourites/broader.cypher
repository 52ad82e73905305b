// Kinds of one thing
WITH '' AS text,  // a synset's label; if empty, the synset with most kinds
  '' AS name  // a property's name or IRI; if empty, any
MATCH (property:Property) WHERE
// include: favourites/named
MATCH (property)<-[:OF]-(top)<-[:BROADER]-()
WHERE text = '' OR toLower(top.label) = toLower(text)
WITH top, count(*) AS kinds ORDER BY kinds DESC LIMIT 1
MATCH path = (top)<-[:BROADER*1..3]-(narrow)
RETURN path ORDER BY narrow.count DESC LIMIT 15
