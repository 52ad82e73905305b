MATCH (element)
WITH element, labels(element) AS names
WHERE ($names IS NULL OR any(name IN names + '' WHERE name IN $names))
  AND none(name IN names WHERE name IN $hidden)
RETURN elementId(element), names,
  // include: user_graph/texts
