"""Makes the bestiary's data file. `__main__.py` says how to run it."""
