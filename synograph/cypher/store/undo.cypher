MATCH (store:Store {product: 'synograph'})
RETURN store.undo AS undo
