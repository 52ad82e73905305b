MATCH (adviser:Adviser) WHERE
  // include: own/adviser
OPTIONAL MATCH (answer:Answer {model: adviser.model}) WHERE
  // include: own/answer
RETURN adviser.model AS model, adviser.grade AS grade, coalesce(adviser.waived, false) AS waived,
  count(nullIf(answer.property, '')) AS answers,
  sum(answer.sent) AS sent, sum(answer.received) AS received
ORDER BY model
