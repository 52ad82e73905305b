"""From links to groups, and their labels."""
