"""Use cases: authorise, load, step, save."""
