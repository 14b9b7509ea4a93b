"""Use cases about a character."""
