MATCH (property:Property)
WHERE property.stale = true AND
  // include: own/property
RETURN property.iri AS iri ORDER BY iri
