UNWIND $rows AS adviser
WITH adviser WHERE
  // include: own/adviser
CREATE (node:Adviser)
SET node = adviser
