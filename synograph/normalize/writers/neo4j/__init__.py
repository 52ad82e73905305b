"""Clean a user's Neo4j graph where it is."""
