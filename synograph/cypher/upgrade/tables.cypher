MATCH (property:Property) WHERE
  // include: own/property
WITH property.iri AS iri WHERE
  // include: upgrade/is_column
MATCH (value:Value {property: iri})<-[:HAS]-(entity:Entity) WHERE
  // include: own/value
RETURN
  // include: upgrade/row_prefix
AS prefix, collect(DISTINCT iri)
