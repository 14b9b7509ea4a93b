"""A fight, from its roster to its recap."""
