word.norm = toLower(toStringOrNull(word.text))
  AND all(name IN keys(word) WHERE name IN ['text', 'norm', 'stand_in'])
