MATCH (node:SynographSource)
SET node.properties = [iri IN node.properties WHERE EXISTS {
  (:Value {property: iri})<-[fact:HAS]-() WHERE node.id IN fact.sources
}]
WITH node WHERE node.properties = []
// include: own/delete
