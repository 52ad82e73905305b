UNWIND $rows AS row
MATCH (store:Store {product: 'synograph'})
SET store.options = row.options, store.tunings = row.tunings
