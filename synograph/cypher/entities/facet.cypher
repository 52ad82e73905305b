// The same counts as from of_property, for entities that are few beside the property's facts.
MATCH (property:Property {iri: $property})
WITH coalesce(property.pool, [$property]) AS pool
UNWIND $nodes AS node
MATCH (entity) WHERE id(entity) = node
MATCH (entity)-[:HAS]->(value) WHERE value.property IN pool
MATCH (value)-[:IN]->(holder)
WITH holder, collect(entity) AS entities, $parts AS follow
// include: entities/parts_of_holder
WITH entities, synset WHERE NOT $parts OR synset.parts IS NULL
UNWIND entities AS entity
RETURN synset.id, count(DISTINCT entity)
