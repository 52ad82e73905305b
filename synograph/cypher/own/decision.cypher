decision.simile IS NOT NULL AND decision.values IS NOT NULL AND decision.property IS NOT NULL
