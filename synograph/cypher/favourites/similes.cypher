// A word's similes
// Browser adds arrows of its own unless "Connect result nodes" is off in its settings.
WITH '' AS text  // a tenor or a vehicle; if empty, any
MATCH (tenor:Word)-[edge:LIKE]->(vehicle)
WHERE (text = '' OR toLower(text) IN [tenor.norm, vehicle.norm]) AND NOT edge.offensive
  AND NOT EXISTS {
    MATCH (rejection:Decision {property: '', kind: 'reject-simile'})
    WHERE btrim(rejection.simile[1], '.,;:!?') = btrim(toLower(edge.attribute), '.,;:!?')
    // An older rejection lacks its spellings, so phrases are compared by their stems too.
    WITH [phrase IN [rejection.simile[0], tenor.norm, rejection.simile[2], vehicle.norm] |
      [word IN split(phrase, ' ') WHERE NOT word IN ['', 'a', 'an', 'the'] | rtrim(word, 'seiy们.,;:!?')]
    ] AS stems
    WHERE (stems[0] IN [[], stems[1]] OR tenor.norm IN rejection.tenors)
      AND (stems[2] = stems[3] OR vehicle.norm IN rejection.vehicles)
    RETURN stems
  }
WITH tenor, vehicle, edge ORDER BY edge.score DESC
WITH tenor, vehicle, edge.attribute AS attribute, head(collect(edge)) AS edge
// A few for each two words, or their arrows would hide each other.
WITH tenor, vehicle, edge ORDER BY edge.score DESC
WITH tenor, vehicle, collect(edge)[..3] AS edges
UNWIND edges AS edge
RETURN tenor, edge, vehicle ORDER BY edge.score DESC LIMIT 12
