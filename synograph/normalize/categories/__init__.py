"""The user's own categories for a property, and which of them each value means."""
