UNWIND $rows AS id
MATCH (synset:Synset {id: id})
FOREACH (listing IN [(synset)<-[:IN]-(:Value)-[edge:PART]->(:Synset) | edge] | DELETE listing)
FOREACH (kind IN [(synset)-[edge:BROADER WHERE edge.reason IS NOT NULL]->(:Synset) | edge] | DELETE kind)
FOREACH (membership IN [(synset)<-[edge:IN]-(:Value) | edge] | DELETE membership)
WITH synset
// include: own/delete_expressions
