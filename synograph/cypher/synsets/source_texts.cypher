UNWIND $ids AS id
MATCH (:Synset {id: id})<-[:IN]-(value:Value)
WHERE value.count > 0 AND ($iri IS NULL OR value.property = $iri)
UNWIND [coalesce(value.iri, value.text)] + coalesce(value.untrimmed, []) AS text
WITH id, text, sum(value.count) AS facts ORDER BY facts DESC, text
RETURN id, collect(text)
