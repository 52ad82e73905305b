toStringOrNull(retired.id) =~ '[0-9a-f]{16}'
  AND all(name IN keys(retired) WHERE name IN ['id', 'successor'])
