"""Ways to write a synset that no fact has."""
