// The ids of the entities that have `synset`. A part may itself be a list, so lists are followed
// six deep: a step at a time, since one pattern would walk each list once for each of its members.
WITH [synset] AS latest, [] AS earlier
// include: entities/lists_of_latest
// include: entities/lists_of_latest
// include: entities/lists_of_latest
// include: entities/lists_of_latest
// include: entities/lists_of_latest
// include: entities/lists_of_latest
UNWIND earlier + latest AS holder
WITH DISTINCT holder
MATCH (holder)<-[:IN]-()<-[:HAS]-(entity)
RETURN id(entity)
