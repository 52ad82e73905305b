UNWIND $iris AS iri
OPTIONAL MATCH (property:Property {iri: iri})
UNWIND coalesce(property.pool, [iri]) AS pooled
MATCH (decision:Decision {property: pooled})
WHERE decision.kind IS NOT NULL AND  // lets the index on both be used
  // include: own/decision
RETURN iri, properties(decision) AS decision
