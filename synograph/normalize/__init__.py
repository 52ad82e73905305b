"""Write the user's data back with labels for values."""
