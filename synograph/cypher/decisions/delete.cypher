UNWIND $rows AS id
MATCH (node:Decision {id: id})
// include: own/delete
