"""`gritbot try`: the same bot on a simulated server."""
