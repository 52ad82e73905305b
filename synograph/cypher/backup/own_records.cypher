// Each `node` that Synograph wrote and that is neither a fact nor a part of a synset.
CALL () {
  MATCH (retired:Retired) WHERE
    // include: own/retired
  RETURN retired AS node
  UNION ALL
  MATCH (decision:Decision) WHERE
    // include: own/decision
  RETURN decision AS node
  UNION ALL
  MATCH (probe:Probe) WHERE
    // include: own/probe
  RETURN probe AS node
  UNION ALL
  MATCH (adviser:Adviser) WHERE
    // include: own/adviser
  RETURN adviser AS node
  UNION ALL
  MATCH (answer:Answer) WHERE
    // include: own/answer
  RETURN answer AS node
  UNION ALL
  MATCH (question:Question) WHERE
    // include: own/question
  RETURN question AS node
  UNION ALL
  MATCH (node:SynographSource|SynographFile|SynographChange|SynographCleaned)
  RETURN node
}
