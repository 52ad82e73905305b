MATCH (node:SynographFile) WHERE node.path IN $paths
// include: own/delete
