UNWIND $properties AS property
MERGE (:SynographCleaned {graph: $graph, property: property})
