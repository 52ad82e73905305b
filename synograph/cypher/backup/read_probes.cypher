MATCH (probe:Probe) WHERE
  // include: own/probe
RETURN {probe: properties(probe), similes: COLLECT {
  MATCH (tenor)-[edge:LIKE {probe: probe.key}]->(vehicle)
  RETURN [tenor.text, vehicle.text, properties(edge)]
}}
