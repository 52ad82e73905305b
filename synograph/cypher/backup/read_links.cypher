MATCH (source:Value)-[link:SIMILAR]->(target:Value) WHERE link.reasons IS NOT NULL
RETURN [source.key, target.key, properties(link)]
