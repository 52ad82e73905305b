// Numbers and embeddings stay on the server, unless their key is among $any_type.
WITH element, names, properties(element) AS own
RETURN [elementId(element), names, [key IN coalesce($keys, keys(own))
  WHERE own[key] IS :: STRING NOT NULL OR own[key] IS :: LIST<STRING> NOT NULL
    OR (key IN $any_type AND own[key] IS NOT NULL) | [key, own[key]]]]
