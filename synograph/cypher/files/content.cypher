MATCH (file:SynographFile {path: $path})
RETURN file.content
