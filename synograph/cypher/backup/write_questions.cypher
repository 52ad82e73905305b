UNWIND $rows AS question
WITH question WHERE
  // include: own/question
CREATE (node:Question)
SET node = question
