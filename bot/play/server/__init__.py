"""Use cases about a whole server: its content and its data."""
