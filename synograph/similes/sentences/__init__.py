"""Find where an English sentence has a simile, or has room for one. No model is needed."""
