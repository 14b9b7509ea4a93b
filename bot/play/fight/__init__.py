"""Use cases in a fight."""
