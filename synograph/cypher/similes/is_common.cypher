// Whether both parts that were typed are. The model supplied the third from its vocabulary.
startNode(edge).text IN $common
  AND CASE edge.task WHEN 'interpret' THEN endNode(edge).text ELSE edge.attribute END IN $common
