// Each fact becomes a loop on its value: the same degrees, and no entity takes up memory.
UNWIND $iris AS iri
MATCH (value:Value {property: iri}) WHERE
  // include: own/value
OPTIONAL MATCH (value)<-[fact:HAS]-(:Entity)
RETURN gds.graph.project($graph, value, CASE WHEN fact IS NOT NULL THEN value END)
