// The norm only finds the value: a phrase may hold more than its norm does.
UNWIND $rows AS row
WITH row WHERE EXISTS { (value:Value {norm: row[1]}) WHERE toLower(value.text) = toLower(row[0]) }
RETURN collect(row[0]) AS texts
