MATCH (start)-[element]->(end)
WHERE ($names IS NULL OR type(element) IN $names)
  AND ($hidden = [] OR none(name IN labels(start) + labels(end) WHERE name IN $hidden))
WITH element, [type(element)] AS names
// include: user_graph/texts
