MATCH (property:Property {triples: 0})
WHERE property.stale IS NULL AND property.fingerprint IS NULL AND NOT EXISTS { (property)--() } AND
  // include: own/property
DELETE property
