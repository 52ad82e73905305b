MATCH (element)
WITH element, labels(element) AS names
WHERE ($names IS NULL OR any(name IN names + '' WHERE name IN $names))
  AND none(name IN names WHERE name IN $hidden)
// include: user_graph/texts
