UNWIND $subjects AS subject
MATCH (:Entity {iri: subject})-[:HAS]->(value:Value) WHERE
  // include: own/value
RETURN subject, value.property, coalesce(value.iri, value.text), value.iri IS NOT NULL,
  coalesce(value.language, ''), coalesce(value.datatype, '')
