UNWIND $iris AS iri
MATCH (:Entity {iri: iri})-[:HAS]->(value:Value)
WHERE value.property IN $properties AND value.iri IS NOT NULL
RETURN iri, value.iri ORDER BY iri, value.iri
