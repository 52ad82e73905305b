// Numbers and embeddings stay on the server, unless their key is among $any_type.
[key IN keys(element) WHERE ($keys IS NULL OR key IN $keys)
  AND (element[key] IS :: STRING | LIST<STRING> OR key IN $any_type) | [key, element[key]]]
