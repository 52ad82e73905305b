MATCH (property:Property)
WHERE property.stale = true AND
  // include: own/property
WITH property.iri AS iri
RETURN iri, COUNT { (:Value {property: iri}) } AS values ORDER BY iri
