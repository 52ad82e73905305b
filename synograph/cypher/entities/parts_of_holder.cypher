// `holder` itself and, if `follow`, what it lists: as deep as entities/holders goes.
CALL (holder, follow) {
  WITH [holder] AS latest, [] AS earlier
  // include: entities/parts_of_latest
  // include: entities/parts_of_latest
  // include: entities/parts_of_latest
  // include: entities/parts_of_latest
  // include: entities/parts_of_latest
  // include: entities/parts_of_latest
  UNWIND earlier + latest AS synset
  RETURN DISTINCT synset
}
