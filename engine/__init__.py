"""The rules. No I/O but its own data files; no clock, Discord, SQL or global randomness."""
