"""A character's sheet: its fields, creation, checks and rests."""
