// A property's synsets
WITH '' AS name  // a property's name or IRI; if empty, the one with most facts
MATCH (property:Property)
WHERE property.synset_count > 0 AND
// include: favourites/named
WITH property ORDER BY property.triples DESC LIMIT 1
MATCH (property)<-[of:OF]-(synset)
WITH property, of, synset ORDER BY synset.size = 1, synset.count DESC LIMIT 5
CALL (synset) {
  MATCH (synset)<-[membership:IN]-(value)
  RETURN membership, value ORDER BY membership.count DESC LIMIT 2
}
RETURN property, of, synset, membership, value
