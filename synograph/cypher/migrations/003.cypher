CREATE CONSTRAINT synograph_source IF NOT EXISTS FOR (n:SynographSource) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT synograph_file IF NOT EXISTS FOR (n:SynographFile) REQUIRE n.path IS UNIQUE;
CALL db.awaitIndexes(86400);
