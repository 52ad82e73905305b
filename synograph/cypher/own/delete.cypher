// In place of DETACH DELETE. A `node` that the user's own edges lead to only loses its label.
CALL (node) {
  // include: own/detach
  WITH node, EXISTS { (node)--() } AS is_held
  FOREACH (_ IN CASE WHEN is_held THEN [1] END |
    REMOVE node:Value:Synset:Expression:Retired:Decision:Probe:Adviser:Answer:Question
    REMOVE node:SynographSource:SynographFile:SynographChange:SynographCleaned)
  FOREACH (_ IN CASE WHEN NOT is_held THEN [1] END | DELETE node)
}
