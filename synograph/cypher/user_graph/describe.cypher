CALL db.info() YIELD id
CALL { MATCH (node) RETURN count(node) AS nodes }
CALL { MATCH ()-[edge]->() RETURN count(edge) AS edges }
RETURN id, nodes + edges, EXISTS { MATCH (:Store {product: 'synograph'}) }
