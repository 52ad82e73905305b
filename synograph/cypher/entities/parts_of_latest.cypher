WITH earlier + latest AS earlier, COLLECT {
  UNWIND latest AS list
  UNWIND CASE WHEN follow THEN list.parts END AS id
  MATCH (part:Synset {id: id})
  RETURN DISTINCT part
} AS latest
