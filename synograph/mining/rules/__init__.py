"""What holds without a score: rewrites that join values, and vetoes that keep them apart."""
