UNWIND $rows AS answer
WITH answer WHERE
  // include: own/answer
CREATE (node:Answer)
SET node = answer
