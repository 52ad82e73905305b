MATCH (word:Word {text: ''}) WHERE
  // include: own/word
SET word.stand_in = 'anything'
