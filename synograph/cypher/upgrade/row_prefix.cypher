CASE WHEN entity.iri =~ '(?s).+-[0-9a-f]{8}#[0-9]+'
  THEN left(entity.iri, size(entity.iri) - size(last(split(entity.iri, '#')))) ELSE '' END
