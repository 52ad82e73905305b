MATCH (source:SynographSource)
RETURN source {.id, .name, .naming, .prefix, .properties},
  CASE WHEN source.digest IS NOT NULL THEN [source.digest, source.ordered, coalesce(source.sample, [])] END
ORDER BY source.id
