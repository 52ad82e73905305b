"""The Model Context Protocol: a few tools over the facade, for an assistant."""
