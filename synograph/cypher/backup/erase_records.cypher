// include: backup/own_records
WITH node LIMIT $limit
// include: own/delete
RETURN count(*) AS erased
