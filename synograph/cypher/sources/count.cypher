MATCH (source:SynographSource)
UNWIND source.properties AS iri
WITH DISTINCT iri
MATCH (:Value {property: iri})<-[fact:HAS]-(entity:Entity)
UNWIND fact.sources AS id
RETURN id, count(DISTINCT entity), count(*)
