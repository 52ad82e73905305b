// The same counts as from of_property, for entities that are few beside the property's facts.
MATCH (property:Property {iri: $property})
WITH coalesce(property.pool, [$property]) AS pool
UNWIND $nodes AS node
MATCH (entity) WHERE id(entity) = node
MATCH (entity)-[:HAS]->(value) WHERE value.property IN pool
MATCH (value)-[:IN]->(holder)
WITH holder, collect(entity) AS entities
MATCH (holder) ((list WHERE $parts AND list.parts IS NOT NULL)<-[:IN]-()-[:PART]->()){0,4} (synset)
WHERE NOT $parts OR synset.parts IS NULL
WITH DISTINCT holder, entities, synset
UNWIND entities AS entity
RETURN synset.id, count(DISTINCT entity)
