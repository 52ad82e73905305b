// Wikidata labels a property under another IRI than the one that its facts use.
// `local_name` is set while a label stands in its place, so that both names answer.
MATCH (property:Property) WHERE
  // include: own/property
WITH property, coalesce(property.local_name, property.name) AS local_name, head(COLLECT {
  UNWIND [property.iri, replace(property.iri, '/prop/direct/', '/entity/')] AS iri
  MATCH (named:Entity {iri: iri})
  WHERE EXISTS { (named)-[:HAS]->(label) WHERE label.property = $label AND label.iri IS NULL }
  RETURN left(named.name, $length)
}) AS label
WHERE property.name <> coalesce(label, local_name)
SET property.name = coalesce(label, local_name),
    property.local_name = CASE WHEN label <> local_name THEN local_name END
RETURN property.iri AS iri
