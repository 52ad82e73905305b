// graph/local/importer.py chooses among labels in the same order.
UNWIND $rows AS row
OPTIONAL MATCH (entity:Entity {iri: row[0]})
WITH row[0] AS iri, entity, coalesce(head(COLLECT {
  MATCH (entity)-[:HAS]->(label)
  WHERE label.property = $label AND label.iri IS NULL AND label.text <> ''
  WITH label, coalesce(label.language, '') AS language
  RETURN label.text
  ORDER BY language = 'en' DESC, language IN ['', 'mul'] DESC, language, label.key
}), row[1]) AS name
SET entity.name = name
WITH iri, name
MATCH (value:Value {iri: iri})
WHERE value.text <> name AND
  // include: own/value
SET value.text = name
RETURN DISTINCT value.property AS property
