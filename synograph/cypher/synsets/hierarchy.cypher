MATCH (:Property {iri: $iri})<-[:OF]-(narrow)-[:BROADER]->(broad:Synset)
RETURN narrow.id, collect(broad.id)
