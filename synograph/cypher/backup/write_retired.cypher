UNWIND $rows AS retired
WITH retired WHERE
  // include: own/retired
CREATE (node:Retired)
SET node = retired
