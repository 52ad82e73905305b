"""Values that list several things."""
