// The ids of the entities that have `synset`. A part may itself be a list, so lists are followed.
MATCH (synset) (()<-[:PART]-()-[:IN]->() WHERE $parts){0,4} (holder)
WITH DISTINCT holder
MATCH (holder)<-[:IN]-()<-[:HAS]-(entity)
RETURN id(entity)
