none(each IN $rejected WHERE each.attribute = btrim(toLower(edge.attribute), each.punctuation)
  AND btrim(endNode(edge).norm, each.punctuation) IN each.vehicles
  AND (each.tenors IS NULL OR btrim(startNode(edge).norm, each.punctuation) IN each.tenors))
