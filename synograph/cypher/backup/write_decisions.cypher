UNWIND $rows AS decision
WITH decision WHERE
  // include: own/decision
CREATE (node:Decision)
SET node = decision
