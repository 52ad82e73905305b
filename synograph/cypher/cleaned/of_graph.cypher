MATCH (cleaned:SynographCleaned {graph: $graph})
RETURN cleaned.property
