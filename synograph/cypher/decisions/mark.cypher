MATCH (mark:Decision {property: property.iri}) WHERE mark.kind IN ['categorical', 'not-categorical']
