probe.recipe IS NOT NULL AND probe.given IS NOT NULL AND probe.depth IS NOT NULL
