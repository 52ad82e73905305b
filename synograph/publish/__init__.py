"""Make mined groups the served synsets: apply the decisions, keep the ids, write what differs."""
