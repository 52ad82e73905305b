// A running API may have answered the same probe meanwhile.
UNWIND $rows AS row
WITH row, row.probe AS probe WHERE NOT EXISTS { (:Probe {key: probe.key}) } AND
  // include: own/probe
CREATE (node:Probe)
SET node = probe
WITH row
UNWIND row.similes AS simile
MATCH (tenor:Word {text: simile[0]})
MATCH (vehicle:Word {text: simile[1]})
CREATE (tenor)-[edge:LIKE]->(vehicle)
SET edge = simile[2]
