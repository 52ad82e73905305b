// Lists and their parts
WITH '' AS text,  // a part's label; if empty, the part that most values list
  '' AS name  // a property's name or IRI; if empty, any
MATCH (property:Property) WHERE
// include: favourites/named
MATCH (property)<-[:OF]-(part)<-[:PART]-()
WHERE text = '' OR toLower(part.label) = toLower(text)
WITH part, count(*) AS lists ORDER BY lists DESC LIMIT 1
MATCH (part)<-[:PART]-(value)
WITH value ORDER BY value.count DESC LIMIT 8
MATCH (value)-[edge:PART]->(synset)
RETURN value, edge, synset
