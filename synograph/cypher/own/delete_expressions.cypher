CALL (synset) {
  MATCH (synset)<-[:EXPANDS]-(node:Expression)
  // include: own/delete
}
