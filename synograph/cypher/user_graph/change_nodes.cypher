UNWIND $rows AS row
MATCH (element) WHERE elementId(element) = row[1]
// include: user_graph/change
