MATCH (question:Question)
WHERE ($iris IS NULL OR question.property IN $iris) AND
  // include: own/question
WITH question AS node
// include: own/delete
