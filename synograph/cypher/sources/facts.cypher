// One record for all that have a value, because the driver is slow over records.
UNWIND coalesce($iris, COLLECT { MATCH (property:Property) RETURN property.iri }) AS iri
MATCH (value:Value {property: iri})
CALL (value) {
  MATCH (value)<-[fact:HAS]-(entity:Entity)
  UNWIND fact.sources AS id
  WITH id, entity WHERE id > 0 AND ($ids IS NULL OR id IN $ids)
  RETURN id, collect(entity.iri) AS subjects
}
RETURN id, value.key, iri, coalesce(value.language, ''), subjects
