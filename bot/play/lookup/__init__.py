"""Use cases that change nothing: rules, suggestions and odds."""
