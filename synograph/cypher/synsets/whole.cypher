// A member's count is the published one, from its edge: a load changes the value's own at once.
synset {
  .id, .label, .language, .confidence, .placeholder, .digest, .parts, .suggestions,
  property: head([(synset)-[:OF]->(owner) | owner {.iri, .name}]),
  broader: [(synset)-[kind:BROADER WHERE kind.reason IS NOT NULL]->(broad:Synset) |
    [broad.id, kind.probability, kind.reason]],
  members: [(synset)<-[membership:IN]-(value) | value {
    .key, .text, .norm, count: membership.count, parts: membership.parts, kinds: membership.kinds,
    pooled: CASE WHEN value.pooled_key IS NOT NULL THEN [value.pooled_key, value.property] END,
    // include: properties/value_fields
  }],
  expressions: [(synset)<-[expansion:EXPANDS]-(expression) |
    expression {.text, .norm, .origin, source: coalesce(expression.source, ''), score: expansion.score}]
} AS synset
