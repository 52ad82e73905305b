"""Which source a table is, and which of its rows the store has already."""
