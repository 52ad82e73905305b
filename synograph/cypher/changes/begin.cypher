MATCH (node:SynographChange {finished: true})
// include: own/delete
