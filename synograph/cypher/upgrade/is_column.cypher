// RDF has no property that is not an IRI.
NOT iri =~ '(?i)[a-z][a-z0-9+.-]*://\\S+|(urn|tag):\\S+'
