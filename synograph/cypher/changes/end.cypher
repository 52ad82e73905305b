MATCH (change:SynographChange)
SET change.finished = true
