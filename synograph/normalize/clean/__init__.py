"""Mine and normalize in one step, with no server and no store."""
