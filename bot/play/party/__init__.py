"""Use cases about a channel's party."""
