edge.probe IS NOT NULL AND edge.recipe IS NOT NULL AND edge.commonness IS NOT NULL
