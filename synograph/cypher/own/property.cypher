property.iri IS NOT NULL AND property.synset_count IS NOT NULL
