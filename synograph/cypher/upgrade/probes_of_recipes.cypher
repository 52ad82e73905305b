MATCH (probe:Probe) WHERE probe.recipe IN $recipes
RETURN probe.key, probe.recipe, probe.tenor, probe.given
