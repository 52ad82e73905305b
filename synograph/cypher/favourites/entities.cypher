// A value's entities
WITH '' AS text,  // a value; if empty, the commonest that is in a synset
  '' AS name  // a property's name or IRI; if empty, any
MATCH (property:Property) WHERE
// include: favourites/named
MATCH (value:Value {property: property.iri})
WHERE text = '' AND EXISTS { (value)-[:IN]->() } OR toLower(value.text) = toLower(text)
WITH text, value ORDER BY value.text <> text, value.count DESC LIMIT 1
MATCH (entity:Entity)-[fact:HAS]->(value)
RETURN entity, fact, value LIMIT 15
