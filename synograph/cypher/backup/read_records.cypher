// A label of Synograph's own needs no queries of its own.
MATCH (node:SynographSource|SynographFile|SynographChange|SynographCleaned)
RETURN [[label IN labels(node) WHERE label STARTS WITH 'Synograph'][0], properties(node)]
