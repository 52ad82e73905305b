WITH earlier + latest AS earlier, COLLECT {
  UNWIND latest AS part
  MATCH (part)<-[:PART]-()-[:IN]->(list) WHERE $parts
  RETURN DISTINCT list
} AS latest
