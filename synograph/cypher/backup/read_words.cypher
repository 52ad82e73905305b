MATCH (word:Word) WHERE EXISTS {
  (word)-[edge:LIKE]-(:Word) WHERE
    // include: own/simile
}
RETURN word {.text, norm: toLower(word.text)}
