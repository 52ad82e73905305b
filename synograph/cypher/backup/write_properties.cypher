UNWIND $rows AS property
WITH property WHERE
  // include: own/property
MERGE (node:Property {iri: property.iri})
SET node = property
