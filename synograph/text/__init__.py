"""What is known of words: normalisation, WordNet, standard names and the user's lexicons."""
