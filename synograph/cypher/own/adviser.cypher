adviser.model IS NOT NULL AND all(name IN keys(adviser) WHERE name IN ['model', 'grade', 'waived'])
