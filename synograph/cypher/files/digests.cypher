MATCH (file:SynographFile)
RETURN file.path, file.digest
