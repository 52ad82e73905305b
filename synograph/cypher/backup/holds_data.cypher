MATCH (store:Store {product: 'synograph'})
RETURN store.options <> '{}' OR store.tunings IS NOT NULL OR EXISTS {
  MATCH (property:Property) WHERE
    // include: own/property
} OR EXISTS {
  // include: backup/own_records
  RETURN node
} AS holds_data
