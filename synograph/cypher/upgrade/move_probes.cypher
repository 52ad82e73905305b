UNWIND $rows AS row
WITH row WHERE NOT EXISTS { (:Probe {key: row.key}) }
MATCH (probe:Probe {key: row.former})
SET probe.key = row.key, probe.recipe = row.recipe
WITH row
MATCH (:Word)-[edge:LIKE {probe: row.former}]->(:Word)
SET edge.probe = row.key, edge.recipe = row.recipe
