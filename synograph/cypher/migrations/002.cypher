CREATE CONSTRAINT synograph_adviser IF NOT EXISTS FOR (n:Adviser) REQUIRE n.model IS UNIQUE;
CREATE CONSTRAINT synograph_answer IF NOT EXISTS FOR (n:Answer) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT synograph_question IF NOT EXISTS FOR (n:Question) REQUIRE n.id IS UNIQUE;
CREATE INDEX synograph_answer_property IF NOT EXISTS FOR (n:Answer) ON (n.property);
CALL db.awaitIndexes(86400);
