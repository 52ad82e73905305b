MATCH (store:Store {product: 'synograph'})
SET store.undo = $undo, store.unfinished = CASE WHEN $undo IS NOT NULL THEN 'restore' END
