synset.digest IS NOT NULL AND synset.placeholder IS NOT NULL
