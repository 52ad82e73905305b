"""What curators have decided: each kind of decision, what it demands, and its storage."""
