"""One SQLite file a guild."""
