// Those words of `pairs` that have no edge left. A word may have been the user's before.
UNWIND pairs AS pair
UNWIND pair AS word
WITH DISTINCT word WHERE NOT EXISTS { (word)--() } AND
  // include: own/word
DELETE word
