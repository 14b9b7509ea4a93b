"""The values that a step reads and returns."""
