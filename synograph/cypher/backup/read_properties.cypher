MATCH (property:Property) WHERE
  // include: own/property
RETURN property {.*, revision_id: null}
