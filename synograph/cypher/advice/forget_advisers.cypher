MATCH (adviser:Adviser)
WHERE ($model IS NULL OR adviser.model = $model) AND
  // include: own/adviser
WITH adviser AS node
// include: own/delete
