answer.subjects IS NOT NULL AND answer.keys IS NOT NULL AND answer.groups IS NOT NULL
