question.subjects IS NOT NULL AND question.keys IS NOT NULL AND question.waived IS NOT NULL
