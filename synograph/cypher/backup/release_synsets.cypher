// Those that erase_synsets left, and that the backup does not have.
MATCH (synset:Synset) WHERE NOT EXISTS { (synset)-[:OF]->(:Property) } AND
  // include: own/synset
WITH synset AS node
// include: own/delete
