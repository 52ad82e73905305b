MATCH (probe:Probe) WHERE probe.recipe IN $recipes
RETURN DISTINCT probe.recipe AS recipe
