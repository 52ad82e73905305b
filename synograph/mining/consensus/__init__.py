"""What follows from an adviser's answers, which overlap, conflict and may be wrong."""
