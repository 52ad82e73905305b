MATCH (property:Property) WHERE
  // include: own/property
RETURN property.iri AS iri ORDER BY iri
