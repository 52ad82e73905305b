MATCH (probe:Probe) WHERE
  // include: own/probe
UNWIND [probe.tenor, probe.given] AS text
RETURN collect(DISTINCT text)
