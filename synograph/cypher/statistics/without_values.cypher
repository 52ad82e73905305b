UNWIND $iris AS iri
WITH iri WHERE NOT EXISTS { (:Value {property: iri}) }
RETURN iri
