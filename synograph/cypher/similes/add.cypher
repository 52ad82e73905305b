UNWIND $probes AS row
WITH row WHERE NOT EXISTS { (:Probe {key: row.key}) }
CREATE (:Probe {
  key: row.key, recipe: row.recipe, model: row.model, task: row.task, tenor: row.tenor,
  given: row.given, depth: size(row.answers), requested: $requested
})
WITH row WHERE size(row.answers) > 0
MERGE (tenor:Word {text: row.tenor}) ON CREATE SET tenor.norm = toLower(row.tenor),
  tenor.stand_in = CASE row.tenor WHEN '' THEN 'anything' END  // Browser's caption
WITH row, tenor
UNWIND row.answers AS answer
MERGE (vehicle:Word {text: answer.vehicle}) ON CREATE SET vehicle.norm = toLower(answer.vehicle)
CREATE (tenor)-[:LIKE {
  attribute: answer.attribute, score: answer.score, commonness: answer.commonness,
  offensive: answer.offensive, sentence: answer.sentence,
  task: row.task, model: row.model, probe: row.key, recipe: row.recipe
}]->(vehicle)
