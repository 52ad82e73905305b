UNWIND $iris AS iri
RETURN iri, COUNT { (:Value {property: iri}) } AS values
