UNWIND $rows AS word
WITH word WHERE
  // include: own/word
MERGE (node:Word {text: word.text})
  ON CREATE SET node = word, node.stand_in = CASE word.text WHEN '' THEN 'anything' END
