// One synset with its links
WITH '' AS text,  // its label or one of its values; if empty, the synset with most members
  '' AS name  // a property's name or IRI; if empty, any
MATCH (property:Property) WHERE
// include: favourites/named
MATCH (property)<-[:OF]-(synset)<-[:IN]-(value)
WHERE text = '' AND NOT synset.placeholder
   OR toLower(text) IN [toLower(value.text), toLower(synset.label)]
WITH text, synset, value
ORDER BY text = '' OR value.text <> text, synset.size DESC, synset.count DESC LIMIT 1
WITH synset, value AS asked
MATCH (synset)<-[membership:IN]-(value)
WITH synset, membership, value, asked ORDER BY value <> asked, membership.count DESC LIMIT 12
OPTIONAL MATCH (value)-[link:SIMILAR]->(other) WHERE EXISTS { (other)-[:IN]->(synset) }
RETURN synset, membership, value, link, other
