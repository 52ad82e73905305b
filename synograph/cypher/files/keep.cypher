MERGE (file:SynographFile {path: $path})
SET file.digest = $digest, file.content = $content
