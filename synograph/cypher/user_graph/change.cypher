// Setting a property takes the lock, as Neo4j's manual advises. Without it, a commit between the
// test and the write would be lost.
SET element.synograph_lock = true
REMOVE element.synograph_lock
WITH element, row
WHERE all(key IN keys(row[2]) WHERE
  coalesce(element[key] = row[2][key], element[key] IS NULL AND row[2][key] IS NULL))
SET element += row[3]
RETURN collect(row[0])
