MATCH (question:Question) WHERE
  // include: own/question
RETURN properties(question)
